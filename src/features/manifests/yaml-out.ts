import {
  COLLECTION_STYLE,
  DEFAULT_SCALAR_STYLE_RULES,
  DUMP_SCHEMA,
  type Node,
  present,
  SCALAR_STYLE,
  type ScalarStyleRule,
} from 'js-yaml';
import { isContainer, type Json, toJson } from '../../core/values/json';
import { escapeControls } from '../../core/values/text';
import { randomWord } from '../../state/local/files';

/**
 * A `Map` keeps the order of its keys, which an object does not for those that look like numbers.
 */
export type Tree = Json | Map<string, Tree>;

type Member = { key: Node; value: Node };

const TAG = 'tag:yaml.org,2002:';

/**
 * The schema quotes what the specifications take for another type; readers of YAML 1.1 also take
 * `=`, `e3` and `2027-3-5`.
 */
const GUESSABLE = /^(=|[-+]?([\d._:]*(e[-+]?\d+)?|0[box][\da-f_]+)|\d{4}-\d\d?-\d\d?([t\s].*)?)$/i;

/** Text that every reader takes as it stands: words that are no boolean and no null. */
const ORDINARY =
  /^(?!(?:y|n|yes|no|on|off|true|false|null)$)[\p{L}\p{Sc}\p{So}][\p{L}\p{N}\p{So} _.-]{0,99}(?<! )$/iu;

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
  private readonly runs: string[][] = [];
  /** A space that is taken out again. */
  readonly space = ` ${this.mark}-space`;

  standIn(text: string): string {
    return `${this.mark}-${this.texts.push(text) - 1}`;
  }

  /** One member of a mapping, which stands for all these lines. */
  memberFor(lines: string[]): Member {
    return { key: scalar('str', this.mark), value: scalar('int', `${this.runs.push(lines) - 1}`) };
  }

  resolve(yaml: string): string {
    const spaced = yaml.replaceAll(this.space, '');
    return spaced.replace(new RegExp(`${this.mark}(-|: )(\\d+)`, 'g'), (_, kind, i, at) => {
      if (kind === '-') return doubleQuoted(this.texts[i] as string);
      const column = at - spaced.lastIndexOf('\n', at) - 1;
      return (this.runs[i] as string[]).join(`\n${' '.repeat(column)}`);
    });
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

/** YAML 1.1 reads an exponent only after a decimal point. */
function numberText(value: Tree): string {
  return toJson(value).replace(/^(-?\d+)e/, '$1.0e');
}

/** Whether a list is written on one line. */
function isShort(list: Json[]): boolean {
  return (
    list.length <= 12 &&
    list.every((item) =>
      typeof item === 'string' ? /^[\p{L}\p{N} _.-]{0,40}$/u.test(item) : !isContainer(item),
    )
  );
}

/** The YAML of a value that leaves the library no choice of style; `undefined` for any other. */
function obvious(value: Tree): string | undefined {
  if (typeof value === 'string') {
    if (GUESSABLE.test(value)) return /^[\w.:-]{0,99}$/.test(value) ? `"${value}"` : undefined;
    return ORDINARY.test(value) ? value : undefined;
  }
  if (value === null || typeof value === 'boolean') return String(value);
  if (!isContainer(value)) return numberText(value);
  if (!Array.isArray(value) || !isShort(value)) return undefined;
  const items = value.map(obvious);
  return items.includes(undefined) ? undefined : `[${items.join(', ')}]`;
}

/**
 * The library tries each style on each scalar, which is half the work of an export. So it gets
 * each run of obvious members as one.
 */
function membersOf(entries: Iterable<[string, Tree]>, marks: Marks): Member[] {
  const members: Member[] = [];
  let run: string[] | undefined;
  for (const [key, value] of entries) {
    const text = obvious(value);
    const name = text && obvious(key);
    if (name) {
      if (!run) {
        run = [];
        members.push(marks.memberFor(run));
      }
      run.push(`${name}: ${text}`);
    } else {
      run = undefined;
      members.push({ key: scalar('str', key, GUESSABLE.test(key)), value: toNode(value, marks) });
    }
  }
  return members;
}

function toNode(value: Tree, marks: Marks): Node {
  if (typeof value === 'string') return textNode(value, marks);
  if (value === null) return scalar('null', 'null');
  if (typeof value === 'boolean') return scalar('bool', String(value));
  if (!isContainer(value)) {
    const text = numberText(value);
    return scalar(text.includes('.') ? 'float' : 'int', text);
  }
  if (Array.isArray(value)) {
    return {
      kind: 'sequence',
      tag: `${TAG}seq`,
      tagged: false,
      style: isShort(value) ? COLLECTION_STYLE.FLOW : COLLECTION_STYLE.BLOCK,
      items: value.map((item) => toNode(item, marks)),
    };
  }
  const items = membersOf(value instanceof Map ? value : Object.entries(value), marks);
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
