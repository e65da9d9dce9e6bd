import { FIELD } from '../core/conventions/catalogue';
import { isUuid, MARKER } from '../core/conventions/namespaces';
import { MASK } from '../core/conventions/secret-signs';
import type { Secrets } from '../core/conventions/secrets';
import { typeFor, valueInWords } from '../core/conventions/values';
import { inEnglish, type Text } from '../core/language';
import { groupBy } from '../core/values/collections';
import { bare, isObject, type Json, plain } from '../core/values/json';
import { pointerText } from '../core/values/pointer';
import { formatBytes, shorten, showName } from '../core/values/text';
import { type Cell, Guarded, type Part } from '../core/view';
import { memberChanges } from './member-diff';
import { msg } from './messages';
import type { Change } from './model';

const LONG = 72;
const MOST_MEMBER_LINES = 200;
const SIGN_COLOURS = { '+': 'green', '-': 'red', '~': 'yellow' } as const;

/** A change as it may be shown. */
export function masked(change: Change, secrets: Secrets): Change {
  if (!secrets.areHidden) return { ...change, secret: undefined };
  const { namespace, key, before, after, secret } = change;
  if (key === undefined) {
    if (!before) return change;
    const members = Object.entries(before).map(([name, value]) => [
      name,
      secret || secrets.covers(namespace, name, value) ? MASK : value,
    ]);
    return { ...change, before: Object.fromEntries(members) };
  }
  if (!secret && ![before, after].some((value) => secrets.covers(namespace, key, value)))
    return change;
  const mask = (value: Json | undefined): Json | undefined =>
    value === undefined ? undefined : MASK;
  return { ...change, before: mask(before), after: mask(after), secret: true };
}

/** Changes inside JSON. */
export function changesAsJson(changes: Change[]): Guarded<Change[]> {
  return new Guarded((secrets) =>
    changes.map((change) => ({
      ...masked(change, secrets),
      after_check: undefined,
      error: change.error && inEnglish(change.error),
    })),
  );
}

export function signOf({ op, before, before_unknown }: Partial<Change>): '+' | '-' | '~' {
  if (op === 'delete' || op === 'delete-namespace') return '-';
  return before === undefined && !before_unknown ? '+' : '~';
}

/** One side of a change that `masked` has seen. */
export function sideInWords(
  { namespace, key = '', secret }: Change,
  value: Json,
  most = LONG,
): Text {
  return secret ? MASK : valueInWords(typeFor(namespace, key), plain(value), most);
}

/** `/retries 3 → 5`, for a line that tells of a changed object which `masked` has seen. */
export function memberInBrief({ before, after }: Change, most = LONG): Text | undefined {
  const [first, second] = isObject(before) && isObject(after) ? memberChanges(before, after) : [];
  if (!first) return undefined;
  const sides = [first.before, first.after].map((value) =>
    value === undefined ? '-' : valueInWords(undefined, value, most),
  );
  const name = showName(shorten(pointerText(first.pointer), LONG));
  return msg.memberChange({ name, sides, hasOthers: Boolean(second) });
}

/** `~ price: 5 → 6` */
function signed(
  indent: string,
  sign: keyof typeof SIGN_COLOURS,
  name: string,
  ...sides: Text[]
): Cell[] {
  return [indent, { text: sign, colour: SIGN_COLOURS[sign] }, ' ', msg.sides({ name, sides })];
}

/** The lines in which two values differ, if either is too long to be said in words. */
async function longDiff(
  { before, after }: Pick<Change, 'before' | 'after'>,
  words: (value: Json) => Text,
): Promise<{ size: string; lines: Cell[][] } | undefined> {
  const isLong = (value: Json | undefined): boolean =>
    value !== undefined &&
    (inEnglish(words(value)).endsWith('…') ||
      (typeof value === 'string' && value.trim().includes('\n')));
  if (after === undefined || !(isLong(before) || isLong(after))) return undefined;
  const lines = (await import('./line-diff')).lineDiff(before, after);
  return lines && { size: formatBytes(Buffer.byteLength(bare(after))), lines };
}

/** What differs between two objects, with each member named as `--path` takes it. */
async function memberLines(before: Json, after: Json): Promise<Cell[][]> {
  const lines: Cell[][] = [];
  const words = (value: Json): Text => valueInWords(undefined, value, LONG);
  for (const member of memberChanges(before, after)) {
    if (lines.length >= MOST_MEMBER_LINES) return [...lines, ['    … ', msg.andMore]];
    const name = showName(shorten(pointerText(member.pointer), 2 * LONG));
    const long = await longDiff(member, words);
    if (long) {
      lines.push(signed('    ', signOf(member), name, long.size), ...long.lines);
      continue;
    }
    if (member.before !== undefined) lines.push(signed('    ', '-', name, words(member.before)));
    if (member.after !== undefined) lines.push(signed('    ', '+', name, words(member.after)));
  }
  return lines;
}

async function keyLines(change: Change): Promise<Cell[][]> {
  const { key = '', before, after, secret } = change;
  const line = (...sides: Text[]): Cell[] => signed('  ', signOf(change), showName(key), ...sides);
  const words = (value: Json): Text => sideInWords(change, value);
  const isBlind = change.before_unknown && change.status === 'planned' && after !== undefined;
  const remark: Cell[] = isBlind ? [' ', { text: msg.presentUnknown, colour: 'dim' }] : [];
  if (isObject(before) && isObject(after)) return [line(), ...(await memberLines(before, after))];
  const long = !change.after_unknown && (await longDiff(change, words));
  if (long) return [[...line(long.size), ...remark], ...long.lines];

  const values = [before, after].filter((value) => value !== undefined);
  // One day in another form reads the same in words, so then the stored forms are shown.
  const [first, second] = values.map((value) => inEnglish(words(value)));
  const sides: Text[] =
    first === second && !secret
      ? values.map((value) => valueInWords(undefined, value, LONG))
      : values.map(words);
  if (change.after_unknown && !secret) sides[sides.length - 1] = msg.notKept;
  if (change.before_unknown && !isBlind)
    sides.unshift(change.not_kept ? msg.notKept : msg.unreadable);
  return [[...line(...sides), ...remark]];
}

function headingOf(namespace: string, group: Change[], known: string | undefined): Cell[] {
  const renamed = group.find(
    ({ key, secret }) => key === FIELD.name.key && isUuid(namespace) && !secret,
  )?.after;
  const name = known ?? (typeof renamed === 'string' && renamed.length <= LONG ? renamed : '');
  const title: Cell[] = [{ text: showName(name || namespace), colour: 'bold' }];
  if (name) title.push({ text: ` (${namespace})`, colour: 'dim' });

  const own = group.find(({ key }) => key === undefined);
  if (!own) return title;
  if (own.op === 'create-namespace')
    return [{ text: '+', colour: 'green' }, ' ', ...title, ': ', msg.newNamespace];
  const count = Object.keys(own.before ?? {}).filter((key) => key !== MARKER).length;
  const what = msg.wholeNamespace({ count, isLeast: Boolean(own.before_unknown) });
  return [{ text: '-', colour: 'red' }, ' ', ...title, ': ', what];
}

/** Changes for people: grouped by namespace, with agents by name and values in words. */
export async function changeLines(
  changes: Change[],
  names: Record<string, string>,
  secrets: Secrets,
): Promise<Cell[][]> {
  const lines: Cell[][] = [];
  for (const [namespace, group] of groupBy(changes, (change) => change.namespace)) {
    const shown = group.map((change) => masked(change, secrets));
    lines.push(headingOf(namespace, shown, isUuid(namespace) ? names[namespace] : undefined));
    for (const change of shown)
      if (change.key !== undefined) lines.push(...(await keyLines(change)));
  }
  return lines;
}

export function describeChanges(changes: Change[], names: Record<string, string> = {}): Part {
  return new Guarded(async (secrets) => [{ lines: await changeLines(changes, names, secrets) }]);
}
