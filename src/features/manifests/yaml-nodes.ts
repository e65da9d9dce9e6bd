import type { Message, Text } from '../../core/language';
import { SCALAR_TAGS } from './standard-tags';
import { msg } from './yaml.messages';

// YAML as it was typed, with line numbers. No scalar has a type yet: that depends on its key.

interface Base {
  line: number;
  tag?: string;
}

export interface YamlScalar extends Base {
  kind: 'scalar';
  text: string;
  /** Unquoted. */
  plain: boolean;
  /** It is unquoted, and ended by a `#` with no space after it. */
  cut: boolean;
}

export interface YamlEntry {
  key: string;
  line: number;
  value: YamlNode;
}

/** The measures of a node with every alias in it written out. */
interface Extent {
  values: number;
  characters: number;
  depth: number;
}

/** A map keeps a key that is given twice, so that the reader can say where. */
export type YamlNode =
  | YamlScalar
  | (Base & Extent & { kind: 'list'; items: YamlNode[] })
  | (Base & Extent & { kind: 'map'; entries: YamlEntry[] });

export function extentOf(node: YamlNode): Extent {
  return node.kind === 'scalar' ? { values: 1, characters: node.text.length, depth: 0 } : node;
}

/** `fleet.yaml:12`. Every key has one, so it is a message only if the file's name is. */
export function lineOf(file: Text, line: number): Text {
  return typeof file === 'string' ? `${file}:${line}` : msg.line({ file, line });
}

export type Problem = (message: Message, line?: number) => Error;

/** The entries of a map from its keys and values in turn, with what `<<` merges into it. */
export function entriesOf(nodes: YamlNode[], problem: Problem): YamlEntry[] {
  const entries: YamlEntry[] = [];
  const merged: YamlNode[][] = [];
  for (let i = 0; i < nodes.length; i += 2) {
    const [key, value] = [nodes[i] as YamlNode, nodes[i + 1] as YamlNode];
    if (key.kind !== 'scalar' || (key.tag && !SCALAR_TAGS.has(key.tag)))
      throw problem(msg.keyNotText, key.line);
    if (key.plain && key.text === '<<') merged.push(value.kind === 'list' ? value.items : [value]);
    else entries.push({ key: key.text, line: key.line, value });
  }
  const taken = new Set(merged.length > 0 ? entries.map(({ key }) => key) : []);
  for (const map of merged.flat()) {
    if (map.kind !== 'map') throw problem(msg.mergesMaps, map.line);
    for (const entry of map.entries) if (!taken.has(entry.key)) entries.push(entry);
    for (const { key } of map.entries) taken.add(key);
  }
  return entries;
}

/** Nothing was typed, as after `global:`. */
export function isBlank(node: YamlNode): boolean {
  return node.kind === 'scalar' && node.plain && node.text === '' && !node.tag;
}

/** Every use of a scalar that has a tag, once more for each alias of it. */
export function taggedIn(node: YamlNode): YamlScalar[] {
  if (node.kind === 'scalar') return node.tag ? [node] : [];
  return (node.kind === 'list' ? node.items : node.entries.map(({ value }) => value)).flatMap(
    taggedIn,
  );
}
