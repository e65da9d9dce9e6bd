import { structuredPatch } from 'diff';
import type { Text } from '../core/language';
import { bare, isContainer, type Json, type JsonObject, toJson } from '../core/values/json';
import { byText, shorten } from '../core/values/text';
import type { Cell } from '../core/view';
import { msg } from './messages';

const MOST_LINES = 200;
const MOST_EDITS = 1000;
const MOST_ALIGNED = 2_000_000;
const EXCERPT = 10;
const WIDTH = 120;

/** The lines of indented JSON, with its members sorted as the server keeps them. */
function* jsonLines(value: Json, indent = '', label = '', comma = ''): Generator<string, void> {
  const isList = Array.isArray(value);
  const names = isContainer(value) && !isList ? Object.keys(value).sort(byText) : [];
  const count = isList ? value.length : names.length;
  if (count === 0) return yield indent + label + toJson(value) + comma;
  yield indent + label + (isList ? '[' : '{');
  for (let i = 0; i < count; i++) {
    const name = names[i] as string;
    const member = (isList ? value[i] : (value as JsonObject)[name]) as Json;
    yield* jsonLines(
      member,
      `${indent}  `,
      isList ? '' : `${toJson(name)}: `,
      i < count - 1 ? ',' : '',
    );
  }
  yield indent + (isList ? ']' : '}') + comma;
}

/** Two values as text. An excerpt starts at the first line that differs. */
interface Texts {
  before: string;
  after: string;
  isExcerpt?: boolean;
}

/** Of documents too large to align, only the lines that can be shown are kept. */
function textsOf(before: Json | undefined, after: Json): Texts {
  const size = (before === undefined ? 0 : bare(before).length) + bare(after).length;
  if (size <= MOST_ALIGNED || typeof before === 'string' || typeof after === 'string') {
    const whole = (value: Json): string =>
      typeof value === 'string' ? value : [...jsonLines(value)].join('\n');
    return { before: before === undefined ? '' : whole(before), after: whole(after) };
  }
  const [old, fresh] = [before === undefined ? undefined : jsonLines(before), jsonLines(after)];
  const texts = { before: '', after: '', isExcerpt: true };
  for (let kept = 0; kept <= MOST_LINES; ) {
    const [a, b] = [old?.next().value, fresh.next().value];
    if (a === undefined && b === undefined) break;
    if (kept === 0 && a === b) continue;
    if (a !== undefined) texts.before += `${a}\n`;
    if (b !== undefined) texts.after += `${b}\n`;
    kept++;
  }
  return texts;
}

/** Where two texts first differ. */
function divergence(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}

/** Spaces at the end of a line cannot be seen, so a changed line says how many it has. */
function trailingSpaces(line: string): number {
  let end = line.length;
  while (/\p{Zs}/u.test(line.charAt(end - 1))) end--;
  return line.length - end;
}

/**
 * For each removed or added line, the line that took its place or gave it up, where there is one.
 */
function twinsOf(lines: string[]): Map<number, string> {
  const twins = new Map<number, string>();
  const signs = lines.map((line) => line.charAt(0)).join('');
  for (const { index, 1: removed = '', 2: gap = '', 3: added = '' } of signs.matchAll(
    /(-+)(@?)(\+*)/g,
  )) {
    for (let i = 0; i < Math.min(removed.length, added.length); i++) {
      const [old, fresh] = [index + i, index + removed.length + gap.length + i];
      twins.set(old, lines[fresh] as string).set(fresh, lines[old] as string);
    }
  }
  return twins;
}

/**
 * The signed lines of a diff. Texts too large or too different to align show from where they first
 * differ.
 */
function diffLines({ before, after, isExcerpt }: Texts): string[] {
  const options = { context: 2, maxEditLength: MOST_EDITS };
  const patch =
    before &&
    !isExcerpt &&
    before.length + after.length <= MOST_ALIGNED &&
    structuredPatch('', '', `${before}\n`, after && `${after}\n`, '', '', options);
  if (patch)
    return patch.hunks.flatMap(({ newStart, lines }, i) =>
      i > 0 || newStart > 1 ? [`@${newStart}`, ...lines] : lines,
    );

  const start = before.slice(0, divergence(before, after)).lastIndexOf('\n') + 1;
  const signed = (sign: string, text: string, most: number): string[] => {
    const lines = text
      ? text
          .slice(start)
          .replace(/\n$/, '')
          .split('\n', most + 1)
      : [];
    return lines.map((line, i) => (i < most ? sign + line : '@more'));
  };
  return before
    ? ['@first', ...signed('-', before, EXCERPT), ...signed('+', after, EXCERPT)]
    : signed('+', after, MOST_LINES - 1);
}

/** A line with the sign `@` tells where the next ones are from, or that some are left out. */
function signpost(what: string): Text {
  if (what === 'first') return msg.fromFirstDifference;
  return what === 'more' ? msg.andMore : msg.atLine({ line: Number(what) });
}

/**
 * The lines that differ, with a little context. A long line is cropped so that its first difference
 * shows. There are none if the values read the same.
 */
export function lineDiff(before: Json | undefined, after: Json): Cell[][] | undefined {
  const texts = textsOf(before, after);
  if (texts.before === texts.after) return undefined;
  const lines = diffLines(texts);
  const twins = twinsOf(lines);
  const shown = lines.slice(0, MOST_LINES).map((line, i): Cell[] => {
    const sign = line.charAt(0);
    if (sign === '@')
      return [
        '      ',
        ...['@ ', signpost(line.slice(1))].map((text): Cell => ({ text, colour: 'dim' })),
      ];
    const twin = line.length > WIDTH ? twins.get(i) : undefined;
    const start = twin ? Math.max(0, divergence(line.slice(1), twin.slice(1)) - WIDTH / 4) : 0;
    const text = shorten(`${start > 0 ? '…' : ''}${line.slice(1 + start)}`, WIDTH);
    const colour = sign === '+' ? 'green' : sign === '-' ? 'red' : 'dim';
    const spaces = colour === 'dim' ? 0 : trailingSpaces(line);
    const remark = spaces > 0 ? msg.trailingSpaces({ count: spaces }) : '';
    return [
      '      ',
      { text: `${sign} ${text}`.replace(/\p{Zs}+$/u, ''), colour },
      { text: remark, colour },
    ];
  });
  return lines.length > MOST_LINES
    ? [...shown, ['      ', msg.moreLines({ count: lines.length - MOST_LINES })]]
    : shown;
}
