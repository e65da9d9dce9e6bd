import type { ChalkInstance } from 'chalk';
import { FIELD } from '../conventions/catalogue';
import { isUuid, MARKER } from '../conventions/namespaces';
import { isSecret, MASK } from '../conventions/secrets';
import { typeFor, valueInWords } from '../conventions/values';
import type { Output } from '../terminal/output';
import { groupBy } from '../values/collections';
import { bare, type Json, type JsonObject } from '../values/json';
import { escapeControls, formatBytes, plural } from '../values/text';
import type { Change } from './model';

const LONG = 72;

/** Whether a value may be shown only on request. */
export function isMasked(out: Output, namespace: string, key: string, value: Json | undefined): boolean {
  return isSecret(namespace, key, value) || (value !== undefined && out.holdsSecret(bare(value)));
}

export function maskedValues(out: Output, namespace: string, values: Iterable<[string, Json]>): JsonObject {
  return Object.fromEntries(
    [...values].map(([key, value]) => [key, isMasked(out, namespace, key, value) ? MASK : value]),
  );
}

/** A change as it may be shown. */
export function masked(out: Output, change: Change): Change {
  const { namespace, key, before, after } = change;
  if (key === undefined) {
    return before ? { ...change, before: maskedValues(out, namespace, Object.entries(before)) } : change;
  }
  if (!change.secret && ![before, after].some((value) => isMasked(out, namespace, key, value))) return change;
  const mask = (value: Json | undefined): Json | undefined => (value === undefined ? undefined : MASK);
  return { ...change, before: mask(before), after: mask(after), secret: true };
}

function signOf({ op, before, before_unknown }: Change): '+' | '-' | '~' {
  if (op === 'delete' || op === 'delete-namespace') return '-';
  return before === undefined && !before_unknown ? '+' : '~';
}

/** `2 to add, 1 to change` */
export function tally(changes: Change[]): string {
  const counts = groupBy(changes, (change) => (change.key === undefined ? change.op : signOf(change)));
  const count = (kind: Change['op'] | '+' | '-' | '~'): number => counts.get(kind)?.length ?? 0;
  const spaces = (op: Change['op'], verb: string): string[] =>
    count(op) ? [`${plural(count(op), 'namespace')} to ${verb}`] : [];
  const keys = changes.some(({ key }) => key !== undefined)
    ? [`${count('+')} to add, ${count('~')} to change, ${count('-')} to delete`]
    : [];
  return [...keys, ...spaces('create-namespace', 'create'), ...spaces('delete-namespace', 'delete')].join('; ');
}

async function keyLines(change: Change, paint: ChalkInstance): Promise<string[]> {
  const { namespace, key = '', before, after, secret } = change;
  const sign = signOf(change);
  const head = `  ${{ '+': paint.green, '-': paint.red, '~': paint.yellow }[sign](sign)} ${escapeControls(key) || '""'}`;
  const type = typeFor(namespace, key);
  const words = (value: Json): string => (secret ? MASK : valueInWords(type, value, Infinity));
  const [from, to] = [before, after].map((value) => (value === undefined ? undefined : words(value)));
  const isLong = [from, to].some((text) => text !== undefined && text.length > LONG);
  const hasLines = [before, after].some((value) => typeof value === 'string' && value.trim().includes('\n'));

  if (after !== undefined && (isLong || hasLines)) {
    const { lineDiff } = await import('./line-diff');
    const [old, fresh] = [before === undefined ? '' : bare(before, 2), bare(after, 2)];
    if (old !== fresh) return [`${head}: ${formatBytes(Buffer.byteLength(fresh))}`, ...lineDiff(old, fresh, paint)];
  }
  const sides = [change.before_unknown ? '(unreadable)' : before, after].flatMap((value, i) =>
    value === undefined
      ? []
      : secret || (i === 0 && change.before_unknown)
        ? String(value)
        : valueInWords(type, value, LONG),
  );
  return [`${head}: ${escapeControls(sides.join(' → '))}`];
}

/** The plan for people: grouped by namespace, with agents by name, values in words and secrets masked. */
export async function describeChanges(
  out: Output,
  changes: Change[],
  nameOf: (namespace: string) => string | undefined,
  paint: ChalkInstance,
): Promise<string> {
  const lines: string[] = [];
  for (const [namespace, group] of groupBy(changes, (change) => change.namespace)) {
    const shown = group.map((change) => masked(out, change));
    const renamed = shown.find(({ key, secret }) => key === FIELD.name.key && isUuid(namespace) && !secret)?.after;
    const name = nameOf(namespace) ?? (typeof renamed === 'string' && renamed.length <= LONG ? renamed : '');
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
