import { setTimeout as sleep } from 'node:timers/promises';
import { type Change, pathOf } from '../changes/model';
import { masked } from '../changes/view';
import type { Context } from '../cli/context';
import { formatTime } from '../conventions/dates';
import { durationInWords, parseDuration } from '../conventions/durations';
import { MARKER } from '../conventions/namespaces';
import { MASK } from '../conventions/secrets';
import { typeFor, valueInWords } from '../conventions/values';
import { CliError } from '../errors';
import type { Output } from '../terminal/output';
import { unique } from '../values/collections';
import { type Json, sameValue } from '../values/json';
import { byText, escapeControls } from '../values/text';
import { assertPrefix, readUnder } from './key-shared';

function print(out: Output, seen: Change): void {
  const { status: _, ...change } = masked(out, seen);
  const { op, namespace, key = '', before, after, secret } = change;
  if (out.wantsJson) {
    out.json({ time: new Date().toISOString(), ...change }, 0);
    return;
  }
  const [from, to] = [before, after].map((value) =>
    value === undefined
      ? '-'
      : secret
        ? MASK
        : escapeControls(valueInWords(typeFor(namespace, key), value)),
  );
  const [time, name] = [formatTime(Date.now()), escapeControls(key)];
  out.write(
    out.isTerminal
      ? `${out.paint.dim(time)} ${op} ${out.paint.bold(name)}: ${from} → ${to}\n`
      : `${[time, op, name, from, to].join('\t')}\n`,
  );
}

export async function watch(
  context: Context,
  { ns: namespace, prefix = '', ...input }: { ns: string; prefix?: string; interval?: string },
): Promise<void> {
  const { out } = context;
  assertPrefix(prefix);
  const interval = parseDuration(input.interval ?? '2s', '--interval', 50);
  let last = await readUnder(context, namespace, prefix);
  let away = false;
  out.note(
    `Watching ${pathOf({ namespace, key: `${prefix}*` })} every ${durationInWords(interval)}. Ctrl-C stops.`,
  );

  const poll = (): Promise<Map<string, Json> | undefined> =>
    readUnder(context, namespace, prefix, true).catch((error) => {
      if (!(error instanceof CliError) || (error.code !== 'not-found' && error.code !== 'server'))
        throw error;
      if (error.code === 'not-found') return new Map();
      if (!away) out.warn(`${error.message} Still watching.`);
      return undefined;
    });

  while (
    await sleep(Math.min(interval, 2 ** 31 - 1), true, { signal: out.closed }).catch(() => false)
  ) {
    const now = await poll();
    away = now === undefined;
    if (!now) continue;
    for (const key of unique([...last.keys(), ...now.keys()]).sort(byText)) {
      const [before, after] = [last.get(key), now.get(key)];
      if (key === MARKER || sameValue(before, after)) continue;
      print(out, {
        op: after === undefined ? 'delete' : 'set',
        namespace,
        key,
        before,
        after,
        status: 'applied',
      });
    }
    last = now;
  }
}
