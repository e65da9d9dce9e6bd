import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nameOfEntry } from '../../src/state/history/folder';
import { type Bench, type Case, ngkv } from '../bench';
import { agents, SETTINGS } from '../data';
import { duration, print, table, times } from '../report';
import { CURL, envelope } from '../rpc';
import { DELAY } from '../server';

const RUNS = 41;
const SLOW_RUNS = 3;
const HYPERFINE_RUNS = 100;
/** What completions/ngkv.bash runs for a Tab after `ngkv key `. */
const COMPLETE = ['__complete', 'bash', 'ngkv key ', 'ngkv key ', ''];

function keySet(name: string, key: string, more: Partial<Case>): Case {
  return {
    name,
    run: ({ round }) => `key set frontend_nodeget ${key} Status-${round}`,
    writes: 1,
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
    const name = nameOfEntry({ serial, time, id, bytes: Buffer.byteLength(text) });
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
    run: ({ url }) => [...CURL, data, url],
    prints: '86400000',
  };
}

/** The same comparison with no shell between. Each `key set` follows one that wrote another value. */
function byHyperfine(bench: Bench, curl: Case, get: Case, writes: [Case, string][]): void {
  const baseline = bench.hyperfine(curl, HYPERFINE_RUNS);
  if (baseline === undefined) return;
  const row = (item: Case, prepare?: Case): string[] => {
    const ms = bench.hyperfine(item, HYPERFINE_RUNS, prepare) ?? Number.NaN;
    return [item.name, duration(ms), times(ms / baseline)];
  };
  print(
    `By \`hyperfine -N\`, as medians of ${bench.runs(HYPERFINE_RUNS)} runs:`,
    table(
      ['Command', bench.builds[0].name, 'Against `curl`'],
      [
        [curl.name, duration(baseline), times(1)],
        row(get),
        ...writes.map(([item, key]) => row(item, ngkv(`key set frontend_nodeget ${key} Other`))),
      ],
    ),
  );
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
  });
  const set = keySet('`key set`, empty history', 'title', { before: emptyHistory });
  const setFull = keySet('`key set`, 1,000 history entries', 'description', { env });
  const curl = oneCurl(bench);
  const withJq: Case = {
    name: '`curl` and `jq`',
    run: ['bash', '--norc', '-c', `${CURL.join(' ')} @get.json $NODEGET_URL | jq .result`],
    prints: '86400000',
  };
  const own: Case[] = [
    ngkv('--help', { prints: 'Usage:' }),
    {
      name: 'a completion that needs no server',
      run: ({ build }) => [...build.ngkv, ...COMPLETE],
      prints: 'watch',
    },
    get,
    set,
    setFull,
    ngkv('history', { name: '`history`, 1,000 entries', env, prints: 'key set' }),
  ];
  const [executable, npm] = bench.builds;
  const remote = [get, set, setFull, curl];
  const near = await bench.measure([...own, curl, withJq, node], RUNS);
  const far = await bench.measure(remote, SLOW_RUNS, { builds: [executable], slow: true });

  const beside = (item: Case, baseline: Case, build = executable): string[] => {
    const { ms } = near(item, build);
    return [duration(ms), times(ms / near(baseline, build).ms)];
  };
  const delayed = (item: Case): string[] =>
    remote.includes(item) ? [duration(far(item).ms), `${far(item).trips}`] : ['-', '-'];
  const none = ['-', '-'];
  const rows = [
    ...own.map((item) => [
      item.name,
      ...beside(item, curl),
      ...delayed(item),
      ...beside(item, node, npm),
    ]),
    ...[curl, withJq].map((item) => [item.name, ...beside(item, curl), ...delayed(item), ...none]),
    [node.name, ...none, ...none, ...beside(node, node, npm)],
  ];
  const head = [executable.name, 'Against `curl`', `With ${DELAY} ms`, 'Round trips'];
  print(
    '## Start-up',
    `Medians of ${bench.runs(RUNS)} runs, and of ${bench.runs(SLOW_RUNS)} with the delay.`,
    table(['Command', ...head, npm.name, "Against `node -e ''`"], rows),
  );
  emptyHistory();
  byHyperfine(bench, curl, get, [
    [{ ...set, name: '`key set`, short history' }, 'title'],
    [setFull, 'description'],
  ]);
}
