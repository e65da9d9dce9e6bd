import {
  EVENT_ID,
  type Event,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
} from 'js-yaml';
import { usageError } from '../errors';
import { MAX_VALUE_DEPTH } from '../values/json';

// YAML as it was typed, with line numbers. No scalar has a type yet: that depends on the key it stands under.

interface Base {
  line: number;
  tag?: string;
  /** Roughly the bytes that it takes with every alias written out. */
  size: number;
  depth: number;
}

export interface YamlScalar extends Base {
  kind: 'scalar';
  text: string;
  /** Unquoted. */
  plain: boolean;
}

export interface YamlEntry {
  key: string;
  line: number;
  value: YamlNode;
}

/** A map keeps a key that is given twice, so that the reader can say where. */
export type YamlNode =
  | YamlScalar
  | (Base & { kind: 'list'; items: YamlNode[] })
  | (Base & { kind: 'map'; entries: YamlEntry[] });

/** What aliases may add to a file: a bomb of a few lines is refused before anything is expanded. */
const MAX_ALIAS_SIZE = 256 * 2 ** 20;
const MAX_SEPARATORS = 4_000_000;
const NODE_SIZE = 64;
const MAX_DEPTH = MAX_VALUE_DEPTH + 4;

/** What pasting leaves in a file, and the parser reports as something else. */
const STRAYS: [RegExp, string][] = [
  [/^```/m, 'remove the ``` lines around it'],
  [/^\s*\/[/*]/m, 'JSON has no comments, and those of YAML start with #'],
  [/(^ *|:)[\u00a0\u3000]/m, 'a no-break or full-width space stands where a plain one must'],
];

function reasonFor({ reason, mark }: YAMLException, source: string): string {
  if (/maxDepth/.test(reason)) return `a value is nested deeper than ${MAX_VALUE_DEPTH} levels`;
  const line = mark?.line ?? 0;
  const near = source
    .split('\n', line + 1)
    .slice(-3)
    .join('\n');
  return STRAYS.find(([stray]) => stray.test(near))?.[1] ?? reason;
}

/** The parser holds every value at once, so their number is bounded before it starts. */
function assertParsable(source: string, name: string): void {
  const separator = /[\n,]/g;
  for (let count = 1; separator.test(source); count++) {
    if (count > MAX_SEPARATORS)
      throw usageError(
        `${name} is over the limit of 4 million lines and commas.`,
        'Split it into several files.',
      );
  }
}

function eventsOf(source: string, name: string): Event[] {
  assertParsable(source, name);
  try {
    return parseEvents(source, { maxDepth: MAX_DEPTH + 2 });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // The parser's snippet is left out, because the line may hold a secret.
    throw usageError(
      `${name}:${(error.mark?.line ?? 0) + 1}: Not valid YAML or JSON: ${reasonFor(error, source)}.`,
    );
  }
}

/** The documents of a YAML or JSON text, and the scalars that carry a tag. Throws at the first problem of syntax. */
export function parseYaml(
  source: string,
  name: string,
): { documents: YamlNode[]; tagged: YamlScalar[] } {
  const events = eventsOf(source, name);
  const anchors = new Map<string, YamlNode>();
  const tagged: YamlScalar[] = [];
  let [next, line, lineEnd, aliased] = [0, 1, source.indexOf('\n'), 0];
  const problem = (message: string, at = line): Error => usageError(`${name}:${at}: ${message}`);

  function moveTo(offset: number): number {
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = source.indexOf('\n', lineEnd + 1);
    return line;
  }

  function alias(anchor: string): YamlNode {
    const node = anchors.get(anchor);
    if (!node)
      throw problem('An alias (*) names no anchor before it. Quote text that starts with *.');
    aliased += node.size;
    if (aliased > MAX_ALIAS_SIZE)
      throw problem('Aliases expand to more than the limit of 256 MiB or 4 million values.');
    return node;
  }

  function children(): YamlNode[] {
    const nodes: YamlNode[] = [];
    while (events[next]?.type !== EVENT_ID.POP) nodes.push(node());
    next++;
    return nodes;
  }

  function entriesOf(nodes: YamlNode[]): YamlEntry[] {
    const entries: YamlEntry[] = [];
    let merged: YamlNode[] = [];
    for (let i = 0; i < nodes.length; i += 2) {
      const [key, value] = [nodes[i] as YamlNode, nodes[i + 1] as YamlNode];
      if (key.kind !== 'scalar' || (key.tag && key.tag !== '!!str'))
        throw problem('A key must be plain text. Quote text that starts with {, [ or !.', key.line);
      if (key.plain && key.text === '<<')
        merged = merged.concat(value.kind === 'list' ? value.items : value);
      else entries.push({ key: key.text, line: key.line, value });
    }
    const taken = new Set(merged.length > 0 ? entries.map(({ key }) => key) : []);
    for (const map of merged) {
      if (map.kind !== 'map') throw problem('<< merges maps only.', map.line);
      for (const entry of map.entries) if (!taken.has(entry.key)) entries.push(entry);
      for (const { key } of map.entries) taken.add(key);
    }
    return entries;
  }

  function node(): YamlNode {
    const event = events[next++] as Exclude<Event, { type: 1 | 6 }>;
    if (event.type === EVENT_ID.ALIAS) {
      moveTo(event.anchorStart);
      return alias(source.slice(event.anchorStart, event.anchorEnd));
    }
    const tag = event.tagStart < 0 ? undefined : source.slice(event.tagStart, event.tagEnd);
    let made: YamlNode;
    if (event.type === EVENT_ID.SCALAR) {
      const text = getScalarValue(source, event);
      const plain = event.style === SCALAR_STYLE.PLAIN;
      made = {
        kind: 'scalar',
        text,
        plain,
        tag,
        line: moveTo(event.valueStart),
        size: NODE_SIZE + text.length,
        depth: 0,
      };
      if (tag) tagged.push(made);
    } else {
      const at = moveTo(event.start);
      const nodes = children();
      const size = nodes.reduce((sum, child) => sum + child.size, NODE_SIZE);
      const depth = 1 + nodes.reduce((most, child) => Math.max(most, child.depth), 0);
      if (depth > MAX_DEPTH)
        throw problem(`A value is nested deeper than ${MAX_VALUE_DEPTH} levels.`, at);
      made =
        event.type === EVENT_ID.SEQUENCE
          ? { kind: 'list', items: nodes, tag, line: at, size, depth }
          : { kind: 'map', entries: entriesOf(nodes), tag, line: at, size, depth };
    }
    if (event.anchorStart >= 0) anchors.set(source.slice(event.anchorStart, event.anchorEnd), made);
    return made;
  }

  const documents: YamlNode[] = [];
  while (next++ < events.length) documents.push(...children());
  return { documents: documents.filter((document) => !isBlank(document)), tagged };
}

/** Nothing was typed, as after `global:`. */
export function isBlank(node: YamlNode): boolean {
  return node.kind === 'scalar' && node.plain && node.text === '' && !node.tag;
}
