import { type Bench, type Case, change, ngkv } from '../bench';
import { agents, SETTINGS, uuidOf } from '../data';
import { duration, print, table } from '../report';
import { DELAY } from '../server';
import { NGKV } from '../stopwatch';

const RUNS = 7;
const SLOW_RUNS = 3;

/** It never ends by itself, so it is stopped once it has read the keys and says that it is watching. */
export function watch(namespace: string): Case {
  const script = 'exec 3< <(exec "$@" 2>&1); read -r line <&3; kill $!; echo "$line"';
  const run = ['bash', '--norc', '-c', script, 'bash', ...NGKV, 'key', 'watch', namespace];
  return { name: '`key watch`, until it watches', run, prints: 'Watching' };
}

/** Each round puts back what it changed, or writes a value of its own. */
function cases(bench: Bench): Case[] {
  const agent = uuidOf(0);
  const editor = (script: string, name: string) => ({
    env: { EDITOR: `bash ${bench.file(name, script)}` },
  });
  const appending = editor('printf x >>"$1"', 'append.sh');
  const renaming = editor('sed -i.old "s/^name:.*/name: edited-$$/" "$1"', 'rename.sh');
  const token = bench.file('token', bench.server.token);
  return [
    ngkv('status'),
    change('`ns create`', 1, 'ns create bench'),
    change('`key set --if-absent`', 1, 'key set bench greeting hello --if-absent'),
    change('`key edit`', 1, 'key edit bench greeting', appending),
    ngkv('key list global --values', {
      name: '`key list --values`',
      prints: 'database_limit_task',
    }),
    watch('global'),
    change('`key del`', 1, 'key del bench greeting'),
    change('`undo`', 1, 'undo --yes'),
    change('`ns delete`', true, 'ns delete bench --yes'),
    change('`agent meta edit --editor`', 1, `agent meta edit ${agent} --editor --yes`, renaming),
    change('`agent meta copy`', true, `agent meta copy ${agent} ${uuidOf(1)} --yes`),
    ngkv('limits get', { prints: 'task' }),
    change('`limits set`', 1, 'limits set static 30d --yes'),
    change('`limits unset`', 1, 'limits unset static'),
    change('`snapshot-interval set`', 1, 'snapshot-interval set 5m'),
    ngkv('snapshot-interval get'),
    change('`snapshot-interval unset`', 1, 'snapshot-interval unset'),
    change('`frontend set`', 1, (round) => `frontend set --title Status-${round}`),
    ngkv('frontend get', { prints: 'Status-' }),
    {
      name: '`context add`',
      run: (_, url) => `context add bench --url ${url} --token-file ${token}`,
    },
    ngkv('context use bench', { name: '`context use`' }),
    ngkv('context list', { prints: 'bench' }),
    ngkv('context remove bench', { name: '`context remove`' }),
    ngkv('config set history.max_records 500', { name: '`config set`' }),
    ngkv('config get', { prints: '500' }),
    ngkv('config unset history.max_records', { name: '`config unset`' }),
    ngkv('schema', { prints: 'metadata_region' }),
    ngkv('completion bash'),
    ngkv('sandbox --demo -- true'),
  ];
}

/** The commands whose work does not grow with the store. */
export async function commands(bench: Bench): Promise<void> {
  await bench.reset({ ...SETTINGS, ...agents(10) });
  const all = cases(bench);
  const near = await bench.measure(all, RUNS);
  const far = await bench.measure(all, SLOW_RUNS, { slow: true });
  print(
    '## Small commands',
    `Ten agents. Medians of ${bench.runs(RUNS)} runs, and of ${bench.runs(SLOW_RUNS)} with the delay.`,
    table(
      ['Command', 'Loopback', `With ${DELAY} ms`, 'Round trips'],
      all.map((item) => [
        item.name,
        duration(near(item).ms),
        duration(far(item).ms),
        `${far(item).trips}`,
      ]),
    ),
  );
}
