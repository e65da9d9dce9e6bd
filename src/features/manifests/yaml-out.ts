import {
  COLLECTION_STYLE,
  DEFAULT_SCALAR_STYLE_RULES,
  DUMP_SCHEMA,
  type Node,
  present,
  SCALAR_STYLE,
  type ScalarStyleRule,
} from 'js-yaml';
import { isContainer, isObject, type Json, toJson } from '../../core/values/json';
import { escapeControls } from '../../core/values/text';
import { randomWord } from '../../state/local/files';

/**
 * A `Map` keeps the order of its keys, which an object does not for those that look like numbers.
 */
export type Tree = Json | Map<string, Tree>;

const TAG = 'tag:yaml.org,2002:';

/**
 * The schema quotes what the specifications take for another type; readers of YAML 1.1 also take
 * `=`, `e3` and `2027-3-5`.
 */
const GUESSABLE = /^(=|[-+]?([\d._:]*(e[-+]?\d+)?|0[box][\da-f_]+)|\d{4}-\d\d?-\d\d?([t\s].*)?)$/i;

/**
 * The library's patterns overflow the stack on text of a few megabytes, so longer text is quoted
 * here.
 */
const LONGEST_STYLED = 2 ** 18;

function doubleQuoted(text: string): string {
  return escapeControls(JSON.stringify(text)).replace(
    /[\ufeff\ufffe\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16)}`,
  );
}

/**
 * The library quotes any text with a tab. In a block a tab is at home, so only there it may stay.
 */
const doubleQuoteForInvisibles: ScalarStyleRule = (layout) => {
  const { value } = layout.node;
  if (!value.includes('\n') || /[\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]/.test(value))
    DEFAULT_SCALAR_STYLE_RULES.doubleQuoteForInvisibles(layout);
};

function scalar(type: string, value: string, quoted = false): Node {
  return {
    kind: 'scalar',
    tag: TAG + type,
    tagged: false,
    value,
    style: quoted ? SCALAR_STYLE.DOUBLE_QUOTED : SCALAR_STYLE.PLAIN,
  };
}

/** Marks that stand in the YAML until the library has written it. */
class Marks {
  private readonly mark = `mark-${randomWord()}${randomWord()}`;
  private readonly texts: string[] = [];
  /** A space that is taken out again. */
  readonly space = ` ${this.mark}-space`;

  standIn(text: string): string {
    return `${this.mark}-${this.texts.push(text) - 1}`;
  }

  resolve(yaml: string): string {
    return yaml
      .replaceAll(this.space, '')
      .replace(new RegExp(`${this.mark}-(\\d+)`, 'g'), (_, i) =>
        doubleQuoted(this.texts[i] as string),
      );
  }
}

function textNode(text: string, marks: Marks): Node {
  if (text.length > LONGEST_STYLED) return scalar('str', marks.standIn(text));
  // libyaml must be told the indentation of a block that starts with a tab, and the library tells
  // it only for one that starts with a space.
  const isBlock = text.includes('\n') && /\S/.test(text);
  const led = isBlock ? text.replace(/^\n*(?=\t)/, `$&${marks.space}`) : text;
  return scalar('str', led, GUESSABLE.test(text));
}

function toNode(value: Tree, marks: Marks): Node {
  if (typeof value === 'string') return textNode(value, marks);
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
      items: value.map((item) => toNode(item, marks)),
    };
  }
  const items = (value instanceof Map ? [...value] : Object.entries(value)).map(
    ([key, member]) => ({
      key: scalar('str', key, GUESSABLE.test(key)),
      value: toNode(member, marks),
    }),
  );
  return { kind: 'mapping', tag: `${TAG}map`, tagged: false, style: COLLECTION_STYLE.BLOCK, items };
}

/** YAML that means the same to readers of versions 1.1 and 1.2. */
export function toYaml(tree: Tree): string {
  const marks = new Marks();
  const contents = toNode(tree, marks);
  const yaml = present([{ contents, directives: [] }], {
    schema: DUMP_SCHEMA,
    lineWidth: -1,
    quoteStyle: 'double',
    scalarStyleRules: Object.values({ ...DEFAULT_SCALAR_STYLE_RULES, doubleQuoteForInvisibles }),
  });
  return marks.resolve(yaml);
}
