import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathOfEntry } from '../../src/history/folder';
import { type Bench, type Case, ngkv } from '../bench';
import { agents, SETTINGS } from '../data';
import { duration, judged, print, roundTrips, table, times } from '../report';
import { CURL, envelope } from '../rpc';
import { DELAY } from '../server';
import { NGKV } from '../stopwatch';

const RUNS = 41;
const SLOW_RUNS = 5;
/** Two medians of the same command differ by about this much. */
const NOISE = 1.05;
/** What completions/ngkv.bash runs for a Tab after `ngkv key `. */
const COMPLETE = [...NGKV, '__complete', 'bash', 'ngkv key ', 'ngkv key ', ''];

function keySet(name: string, key: string, more: Partial<Case>): Case {
  return {
    name,
    run: (round) => `key set frontend_nodeget ${key} Status-${round}`,
    writes: 1,
    trips: 2,
    ...more,
  };
}

/** Makes a state folder with a full history: 1,000 copies of a real entry, an hour apart. */
async function fullHistory(bench: Bench): Promise<string> {
  await bench.once(ngkv('key set frontend_nodeget title Recorded', { writes: 1 }));
  const entry = JSON.parse(readFileSync(join(bench.history, bench.entries().at(-1) ?? ''), 'utf8'));
  const state = join(bench.folder, 'full-state');
  mkdirSync(join(state, 'ngkv/history'), { recursive: true, mode: 0o700 });
  for (let serial = 1; serial <= 1000; serial++) {
    const [time, id] = [
      Date.now() - (1001 - serial) * 3_600_000,
      serial.toString(16).padStart(8, '0'),
    ];
    const text = `${JSON.stringify({ ...entry, id, time: new Date(time).toISOString() })}\n`;
    const name = basename(
      pathOfEntry({ serial, time, id, bytes: Buffer.byteLength(text), open: false }),
    );
    writeFileSync(join(state, 'ngkv/history', name), text, { mode: 0o600 });
  }
  return state;
}

function oneCurl(bench: Bench): Case {
  const call = envelope(bench.server.token, [
    'kv_get_value',
    { namespace: 'global', key: 'database_limit_task' },
  ]);
  const data = `@${bench.file('get.json', JSON.stringify(call))}`;
  return {
    name: 'one `curl` call, as `key get`',
    run: (_, url) => [...CURL, data, url],
    prints: '86400000',
  };
}

export async function startUp(bench: Bench): Promise<void> {
  await bench.reset({ ...SETTINGS, ...agents(10) });
  const env = { XDG_STATE_HOME: await fullHistory(bench) };
  const emptyHistory = (): void => {
    for (const name of bench.entries()) rmSync(join(bench.history, name));
  };

  const node: Case = { name: "`node -e ''`", run: [process.execPath, '-e', ''] };
  const get = ngkv('key get global database_limit_task', {
    name: '`key get`',
    prints: '86400000',
    trips: 1,
  });
  const set = keySet('`key set`, empty history', 'title', { before: emptyHistory });
  const setFull = keySet('`key set`, 1,000 history entries', 'description', { env });
  const curl = oneCurl(bench);
  const targets = new Map<Case, number | undefined>([
    [node, undefined],
    [ngkv('--help', { prints: 'Usage:' }), 2],
    [{ name: 'a completion that needs no server', run: COMPLETE, prints: 'watch' }, 2],
    [get, 3],
    [set, 3.5],
    [setFull, 3.5],
    [ngkv('history', { name: '`history`, 1,000 entries', env, prints: 'key set' }), undefined],
    [curl, undefined],
  ]);
  const remote = [get, set, setFull, curl];
  const near = await bench.measure([...targets.keys()], RUNS);
  const far = await bench.measure(remote, SLOW_RUNS, { slow: true });

  const rows = [...targets].map(([item, target]) => {
    const ratio = near(item).ms / near(node).ms;
    return [
      item.name,
      duration(near(item).ms),
      target
        ? judged(item.name, times(ratio), `at most ${target}×`, ratio <= target)
        : times(ratio),
      ...(remote.includes(item)
        ? [duration(far(item).ms), roundTrips(item.name, far(item).trips, item.trips)]
        : ['-', '-']),
    ];
  });
  const growth = near(setFull).ms / near(set).ms;
  print(
    '## Start-up',
    `Medians of ${bench.runs(RUNS)} runs, and of ${bench.runs(SLOW_RUNS)} with the delay.`,
    table(['Command', 'Loopback', "Against `node -e ''`", `With ${DELAY} ms`, 'Round trips'], rows),
    `\`key set\` with a full history against an empty one: ${judged('`key set` with a full history', times(growth), 'no slower, within 5%', growth <= NOISE)}.
\`key get\` takes ${times(near(get).ms / near(curl).ms)} the time of one \`curl\` call.`,
  );
}
