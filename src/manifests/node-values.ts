import type { ValueType } from '../conventions/value-types';
import { type Reading, readValue } from '../conventions/values';
import { usageError } from '../errors';
import { JSON_NUMBER, type Json, parseNumber, sameValue } from '../values/json';
import { quote } from '../values/text';
import type { YamlNode, YamlScalar } from './yaml-tree';

export interface Dialect {
  /** The file is JSON, where a number or `null` is never a guess. */
  json: boolean;
  /** The text that a tag of the manifest's own stands for. */
  resolve?(scalar: YamlScalar): string | undefined;
}

/** What every YAML reader takes for a decimal. `0123`, `0x1F`, `1_000` and `1e3` (a commit, perhaps) stay text. */
const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+([eE][+-]\d+)?)?$/;
const WORDS = new Map<string, Json>([
  ...['true', 'True', 'TRUE'].map((word) => [word, true] as const),
  ...['false', 'False', 'FALSE'].map((word) => [word, false] as const),
  ...['null', 'Null', 'NULL', '~', ''].map((word) => [word, null] as const),
]);

function textOf(scalar: YamlScalar, dialect: Dialect): string {
  const text = !scalar.tag || scalar.tag === '!!str' ? scalar.text : dialect.resolve?.(scalar);
  if (text === undefined) throw unknownTag();
  return text;
}

/** It is not quoted: what looks like a tag may be a password that starts with !. */
function unknownTag(): Error {
  return usageError(
    'The tag is not known here.',
    'Use !env NAME or !file PATH, or quote text that starts with !.',
  );
}

/** What a node says with no convention to go by. */
function freeValue(node: YamlNode, dialect: Dialect): Json {
  if (node.kind === 'scalar') {
    const text = textOf(node, dialect);
    if (!node.plain || node.tag) return text;
    if ((dialect.json ? JSON_NUMBER : DECIMAL).test(text)) return parseNumber(text);
    if (dialect.json && !/^(true|false|null)$/.test(text))
      throw usageError(
        `Line ${node.line} has a value that is not JSON.`,
        'Put text in double quotes.',
      );
    return WORDS.has(text) ? (WORDS.get(text) as Json) : text;
  }
  if (node.tag) throw unknownTag();
  if (node.kind === 'list') return node.items.map((item) => freeValue(item, dialect));
  const members = new Map<string, Json>();
  for (const { key, value: member, line } of node.entries) {
    const value = freeValue(member, dialect);
    if (members.has(key) && !sameValue(members.get(key), value)) {
      throw usageError(
        `The member ${quote(key)} is given again on line ${line}, with another value.`,
      );
    }
    members.set(key, value);
  }
  return Object.fromEntries(members);
}

/** A node's value. Under a conventional key, a scalar is converted as an argument is, whatever YAML would guess. */
export function readNode(node: YamlNode, type: ValueType | undefined, dialect: Dialect): Reading {
  const isTyped = (each: YamlNode): boolean =>
    each.kind !== 'scalar' || (dialect.json && each.plain);
  if (type?.kind === 'list' && node.kind === 'list' && !node.tag) {
    return {
      value: node.items.map((item) =>
        item.kind === 'scalar' && !isTyped(item) ? textOf(item, dialect) : freeValue(item, dialect),
      ),
    };
  }
  if (!type || node.kind !== 'scalar') return { value: freeValue(node, dialect) };
  // `metadata_tags: null` asks for no tag of that name.
  if (type.kind === 'list' && node.plain && /^(null|~)$/i.test(node.text)) return { value: null };
  const isNumberAsText = type.kind === 'text' && JSON_NUMBER.test(node.text);
  return isTyped(node) && !isNumberAsText
    ? { value: freeValue(node, dialect) }
    : readValue(type, textOf(node, dialect));
}
