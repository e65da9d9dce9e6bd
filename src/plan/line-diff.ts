import { structuredPatch } from 'diff';
import type { Text } from '../core/language';
import { shorten } from '../core/values/text';
import type { Cell } from '../core/view';
import { msg } from './messages';

const MOST_LINES = 200;
const MOST_EDITS = 1000;
const MOST_ALIGNED = 2_000_000;
const EXCERPT = 10;
const WIDTH = 120;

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
function diffLines(before: string, after: string): string[] {
  const options = { context: 2, maxEditLength: MOST_EDITS };
  const patch =
    before &&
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
 * shows.
 */
export function lineDiff(before: string, after: string): Cell[][] {
  const lines = diffLines(before, after);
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
