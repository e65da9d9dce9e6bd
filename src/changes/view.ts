import type { ChalkInstance } from 'chalk';
import { FIELD } from '../conventions/catalogue';
import { isUuid, MARKER } from '../conventions/namespaces';
import { MASK } from '../conventions/secrets';
import { typeFor, valueInWords } from '../conventions/values';
import type { Snapshot } from '../nodeget/snapshot';
import type { Output } from '../terminal/output';
import { groupBy } from '../values/collections';
import { bare, type Json } from '../values/json';
import { escapeControls, formatBytes, plural } from '../values/text';
import type { Change } from './model';
import { agentName } from './names';

const LONG = 72;

/** A change as it may be shown. */
export function masked(out: Output, change: Change): Change {
  const { namespace, key, before, after, secret } = change;
  if (key === undefined) {
    if (!before) return change;
    const members = Object.entries(before).map(([name, value]) => [
      out.mask(name),
      secret ? MASK : out.shown(namespace, name, value),
    ]);
    return { ...change, before: Object.fromEntries(members) };
  }
  const named = out.holdsSecret(key) ? { ...change, key: out.mask(key) } : change;
  if (!secret && ![before, after].some((value) => out.isSecret(namespace, key, value)))
    return named;
  const mask = (value: Json | undefined): Json | undefined =>
    value === undefined ? undefined : MASK;
  return { ...named, before: mask(before), after: mask(after), secret: true };
}

function signOf({ op, before, before_unknown }: Change): '+' | '-' | '~' {
  if (op === 'delete' || op === 'delete-namespace') return '-';
  return before === undefined && !before_unknown ? '+' : '~';
}

/** `2 to add, 1 to change` */
export function tally(changes: Change[]): string {
  const counts = groupBy(changes, (change) =>
    change.key === undefined ? change.op : signOf(change),
  );
  const count = (kind: Change['op'] | '+' | '-' | '~'): number => counts.get(kind)?.length ?? 0;
  const spaces = (op: Change['op'], verb: string): string[] =>
    count(op) ? [`${plural(count(op), 'namespace')} to ${verb}`] : [];
  const keys = changes.some(({ key }) => key !== undefined)
    ? [`${count('+')} to add, ${count('~')} to change, ${count('-')} to delete`]
    : [];
  return [
    ...keys,
    ...spaces('create-namespace', 'create'),
    ...spaces('delete-namespace', 'delete'),
  ].join('; ');
}

async function keyLines(change: Change, paint: ChalkInstance): Promise<string[]> {
  const { namespace, key = '', before, after, secret } = change;
  const sign = signOf(change);
  const head = `  ${{ '+': paint.green, '-': paint.red, '~': paint.yellow }[sign](sign)} ${escapeControls(key) || '""'}`;
  const type = typeFor(namespace, key);
  const words = (value: Json): string => (secret ? MASK : valueInWords(type, value, LONG));
  const isLong = (value: Json | undefined): boolean =>
    value !== undefined &&
    (words(value).endsWith('…') || (typeof value === 'string' && value.trim().includes('\n')));

  if (after !== undefined && (isLong(before) || isLong(after))) {
    const { lineDiff } = await import('./line-diff');
    const [old, fresh] = [before === undefined ? '' : bare(before, 2), bare(after, 2)];
    if (old !== fresh)
      return [`${head}: ${formatBytes(Buffer.byteLength(fresh))}`, ...lineDiff(old, fresh, paint)];
  }
  const values = [before, after].filter((value) => value !== undefined);
  // One day in another form reads the same in words, so then the stored forms are shown.
  const [first, second] = values.map(words);
  const sides =
    first === second && !secret
      ? values.map((value) => valueInWords(undefined, value, LONG))
      : values.map(words);
  return [
    `${head}: ${escapeControls([...(change.before_unknown ? ['(unreadable)'] : []), ...sides].join(' → '))}`,
  ];
}

/** The plan for people: grouped by namespace, with agents by name, values in words and secrets masked. */
export async function describeChanges(
  out: Output,
  changes: Change[],
  paint: ChalkInstance,
  snapshot?: Snapshot,
): Promise<string> {
  const lines: string[] = [];
  for (const [namespace, group] of groupBy(changes, (change) => change.namespace)) {
    const shown = group.map((change) => masked(out, change));
    const renamed = shown.find(
      ({ key, secret }) => key === FIELD.name.key && isUuid(namespace) && !secret,
    )?.after;
    const isNameSecret = out.isSecret(
      namespace,
      FIELD.name.key,
      snapshot?.values(namespace).get(FIELD.name.key),
    );
    const stored = snapshot && !isNameSecret ? agentName(snapshot, namespace) : undefined;
    const name = stored ?? (typeof renamed === 'string' && renamed.length <= LONG ? renamed : '');
    const title =
      paint.bold(escapeControls(name || namespace) || '""') +
      (name ? paint.dim(` (${escapeControls(namespace)})`) : '');
    const own = shown.find(({ key }) => key === undefined);
    if (own?.op === 'delete-namespace') {
      const count = Object.keys(own.before ?? {}).filter((key) => key !== MARKER).length;
      lines.push(
        `${paint.red('-')} ${title}: the whole namespace, with ${own.before_unknown ? 'at least ' : ''}${plural(count, 'key')}`,
      );
    } else {
      lines.push(own ? `${paint.green('+')} ${title}: new namespace` : title);
    }
    for (const change of shown) if (change !== own) lines.push(...(await keyLines(change, paint)));
  }
  return lines.map((line) => `${line}\n`).join('');
}
