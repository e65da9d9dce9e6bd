import { COLLECTION_STYLE, DUMP_SCHEMA, type Node, present, SCALAR_STYLE } from 'js-yaml';
import { isObject, type Json, toJson } from '../values/json';

/** A `Map` keeps the order of its keys, which an object does not for those that look like numbers. */
export type Tree = Json | Map<string, Tree>;

const TAG = 'tag:yaml.org,2002:';

/** The schema quotes what the specifications take for another type; readers of YAML 1.1 also take `=`, `e3` and `2027-3-5`. */
const GUESSABLE = /^(=|[-+]?([\d._:]*(e[-+]?\d+)?|0[box][\da-f_]+)|\d{4}-\d\d?-\d\d?([t\s].*)?)$/i;

function scalar(type: string, value: string, quoted = false): Node {
  return {
    kind: 'scalar',
    tag: TAG + type,
    tagged: false,
    value,
    style: quoted ? SCALAR_STYLE.DOUBLE_QUOTED : SCALAR_STYLE.PLAIN,
  };
}

function toNode(value: Tree): Node {
  if (typeof value === 'string') return scalar('str', value, GUESSABLE.test(value));
  if (value === null) return scalar('null', 'null');
  if (typeof value === 'boolean') return scalar('bool', String(value));
  if (typeof value !== 'object') {
    // YAML 1.1 reads an exponent only after a decimal point.
    const text = toJson(value).replace(/^(-?\d+)e/, '$1.0e');
    return scalar(text.includes('.') ? 'float' : 'int', text);
  }
  if (Array.isArray(value)) {
    const isShort =
      value.length <= 12 &&
      value.every((item) =>
        typeof item === 'string' ? /^[\p{L}\p{N} _.-]{0,40}$/u.test(item) : !isObject(item) && !Array.isArray(item),
      );
    return {
      kind: 'sequence',
      tag: `${TAG}seq`,
      tagged: false,
      style: isShort ? COLLECTION_STYLE.FLOW : COLLECTION_STYLE.BLOCK,
      items: value.map(toNode),
    };
  }
  const items = (value instanceof Map ? [...value] : Object.entries(value)).map(([key, member]) => ({
    key: toNode(key),
    value: toNode(member),
  }));
  return { kind: 'mapping', tag: `${TAG}map`, tagged: false, style: COLLECTION_STYLE.BLOCK, items };
}

/** YAML that means the same to readers of versions 1.1 and 1.2. */
export function toYaml(tree: Tree): string {
  return present([{ contents: toNode(tree), directives: [] }], {
    schema: DUMP_SCHEMA,
    lineWidth: -1,
    quoteStyle: 'double',
  });
}
