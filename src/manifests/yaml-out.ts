import { randomUUID } from 'node:crypto';
import { COLLECTION_STYLE, DUMP_SCHEMA, type Node, present, SCALAR_STYLE } from 'js-yaml';
import { isContainer, isObject, type Json, toJson } from '../values/json';
import { escapeControls } from '../values/text';

/** A `Map` keeps the order of its keys, which an object does not for those that look like numbers. */
export type Tree = Json | Map<string, Tree>;

const TAG = 'tag:yaml.org,2002:';

/** The schema quotes what the specifications take for another type; readers of YAML 1.1 also take `=`, `e3` and `2027-3-5`. */
const GUESSABLE = /^(=|[-+]?([\d._:]*(e[-+]?\d+)?|0[box][\da-f_]+)|\d{4}-\d\d?-\d\d?([t\s].*)?)$/i;

/** The library's patterns overflow the stack on text of a few megabytes, so longer text is quoted here. */
const LONGEST_STYLED = 2 ** 18;

function doubleQuoted(text: string): string {
  return escapeControls(JSON.stringify(text)).replace(
    /[\ufeff\ufffe\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16)}`,
  );
}

function scalar(type: string, value: string, quoted = false): Node {
  return {
    kind: 'scalar',
    tag: TAG + type,
    tagged: false,
    value,
    style: quoted ? SCALAR_STYLE.DOUBLE_QUOTED : SCALAR_STYLE.PLAIN,
  };
}

function toNode(value: Tree, standIn: (long: string) => string): Node {
  if (typeof value === 'string' && value.length > LONGEST_STYLED)
    return scalar('str', standIn(value));
  if (typeof value === 'string') return scalar('str', value, GUESSABLE.test(value));
  if (value === null) return scalar('null', 'null');
  if (typeof value === 'boolean') return scalar('bool', String(value));
  if (!isContainer(value)) {
    // YAML 1.1 reads an exponent only after a decimal point.
    const text = toJson(value).replace(/^(-?\d+)e/, '$1.0e');
    return scalar(text.includes('.') ? 'float' : 'int', text);
  }
  if (Array.isArray(value)) {
    const isShort =
      value.length <= 12 &&
      value.every((item) =>
        typeof item === 'string'
          ? /^[\p{L}\p{N} _.-]{0,40}$/u.test(item)
          : !isObject(item) && !Array.isArray(item),
      );
    return {
      kind: 'sequence',
      tag: `${TAG}seq`,
      tagged: false,
      style: isShort ? COLLECTION_STYLE.FLOW : COLLECTION_STYLE.BLOCK,
      items: value.map((item) => toNode(item, standIn)),
    };
  }
  const items = (value instanceof Map ? [...value] : Object.entries(value)).map(
    ([key, member]) => ({
      key: toNode(key, (long) => long),
      value: toNode(member, standIn),
    }),
  );
  return { kind: 'mapping', tag: `${TAG}map`, tagged: false, style: COLLECTION_STYLE.BLOCK, items };
}

/** YAML that means the same to readers of versions 1.1 and 1.2. */
export function toYaml(tree: Tree): string {
  const mark = `long-${randomUUID()}-`;
  const texts: string[] = [];
  const contents = toNode(tree, (long) => mark + (texts.push(long) - 1));
  const yaml = present([{ contents, directives: [] }], {
    schema: DUMP_SCHEMA,
    lineWidth: -1,
    quoteStyle: 'double',
  });
  return yaml.replace(new RegExp(`${mark}(\\d+)`, 'g'), (_, i) => doubleQuoted(texts[i] as string));
}
