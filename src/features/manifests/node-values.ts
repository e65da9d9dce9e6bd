import type { ValueType } from '../../core/conventions/value-types';
import { type Reading, readValue } from '../../core/conventions/values';
import { usageError } from '../../core/errors';
import {
  bare,
  JSON_NUMBER,
  type Json,
  parseExactNumber,
  plain,
  sameValue,
} from '../../core/values/json';
import { DELETE_TAG } from './sections';
import { SCALAR_TAGS } from './standard-tags';
import { msg } from './yaml.messages';
import type { YamlNode, YamlScalar } from './yaml-nodes';

export interface Dialect {
  /** The file is JSON, where a number or `null` is never a guess. */
  json: boolean;
  /** The text that a tag of the manifest's own stands for. */
  resolve?(scalar: YamlScalar): string | undefined;
}

/**
 * What every YAML reader takes for a decimal. `0123`, `0x1F`, `1_000` and `1e3` (a commit, perhaps)
 * stay text.
 */
const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+([eE][+-]\d+)?)?$/;
const WORDS = new Map<string, Json>([
  ...['true', 'True', 'TRUE'].map((word) => [word, true] as const),
  ...['false', 'False', 'FALSE'].map((word) => [word, false] as const),
  ...['null', 'Null', 'NULL', '~', ''].map((word) => [word, null] as const),
]);

/** It is not quoted: what looks like a tag may be a password that starts with !. */
function unknownTag(tag: string): Error {
  if (tag === DELETE_TAG) return usageError(msg.misplacedDelete);
  return usageError(msg.unknownTag, msg.knownTags);
}

/** Neither side of the `#` is quoted, since the two may be a password. */
function assertUncut({ cut, tag, line }: YamlScalar): void {
  if (!cut || (tag && tag !== '!!str')) return;
  throw usageError(msg.cutByComment({ line }), msg.quoteOrSpace);
}

function taggedValue(scalar: YamlScalar, tag: string, dialect: Dialect): Json {
  const read = SCALAR_TAGS.get(tag);
  const value = read ? read(scalar.text) : dialect.resolve?.(scalar);
  if (value !== undefined) return value;
  throw read ? usageError(msg.notOfTag({ line: scalar.line, tag })) : unknownTag(tag);
}

function textOf(scalar: YamlScalar, dialect: Dialect): string {
  return scalar.tag ? bare(plain(taggedValue(scalar, scalar.tag, dialect))) : scalar.text;
}

function scalarValue(scalar: YamlScalar, dialect: Dialect): Json {
  const { text, tag, line } = scalar;
  if (tag) return taggedValue(scalar, tag, dialect);
  if (!scalar.plain) return text;
  if ((dialect.json ? JSON_NUMBER : DECIMAL).test(text)) return parseExactNumber(text);
  if (dialect.json && !/^(true|false|null)$/.test(text))
    throw usageError(msg.notJson({ line }), msg.useDoubleQuotes);
  return WORDS.has(text) ? (WORDS.get(text) as Json) : text;
}

/** What a node says with no convention to go by. */
function freeValue(node: YamlNode, dialect: Dialect): Json {
  if (node.kind === 'scalar') {
    const value = scalarValue(node, dialect);
    if (typeof value === 'string' || node.text === '') assertUncut(node);
    return value;
  }
  if (node.tag) throw unknownTag(node.tag);
  if (node.kind === 'list') return node.items.map((item) => freeValue(item, dialect));
  const members = new Map<string, Json>();
  for (const { key, value: member, line } of node.entries) {
    const value = freeValue(member, dialect);
    if (members.has(key) && !sameValue(members.get(key), value)) {
      throw usageError(msg.memberTwice({ member: key, line }));
    }
    members.set(key, value);
  }
  return Object.fromEntries(members);
}

/**
 * A node's value. Under a conventional key, a scalar is converted as an argument is, whatever YAML
 * would guess.
 */
export function readNode(node: YamlNode, type: ValueType | undefined, dialect: Dialect): Reading {
  const isTyped = (each: YamlNode): boolean =>
    each.kind !== 'scalar' || (dialect.json && each.plain);
  if (type?.kind === 'list' && node.kind === 'list' && !node.tag) {
    const items = node.items.map((item) => {
      if (item.kind !== 'scalar' || isTyped(item)) return freeValue(item, dialect);
      assertUncut(item);
      return textOf(item, dialect);
    });
    return { value: items };
  }
  if (!type || node.kind !== 'scalar') return { value: freeValue(node, dialect) };
  // `metadata_tags: null` asks for no tag of that name.
  const isNullList = type.kind === 'list' && node.plain && /^(null|~)$/i.test(node.text);
  if (isNullList || node.tag === '!!null') return { value: null };
  // A number, a date or a region never holds a #, so after one it can only be a comment.
  if (type.kind === 'text' || type.kind === 'list' || node.text === '') assertUncut(node);
  const isNumberAsText = type.kind === 'text' && JSON_NUMBER.test(node.text);
  return isTyped(node) && !isNumberAsText
    ? { value: plain(freeValue(node, dialect)) }
    : readValue(type, textOf(node, dialect));
}
