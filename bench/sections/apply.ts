import { join } from 'node:path';
import { type Bench, type Case, change, type Figure, ngkv } from '../bench';
import { agents, manifestOf, writesOf } from '../data';
import { count, duration, judged, megabytes, print, table, times } from '../report';
import { type Call, CURL, envelope, send } from '../rpc';
import { DELAY } from '../server';

const RUNS = 5;
const SLOW_RUNS = 3;

/** The bare client is bundled first, so that it pays for no TypeScript loader. */
async function bareClient(bench: Bench, calls: Call[]): Promise<Case> {
  const { build } = await import('rolldown');
  const file = join(bench.folder, 'bare-client.cjs');
  await build({
    input: join(__dirname, '../bare-client.ts'),
    platform: 'node',
    output: { file, format: 'cjs' },
  });
  const run = [process.execPath, file, bench.file('calls.json', JSON.stringify(calls))];
  return { name: 'bare client: batches of 250, four at a time', run };
}

/** A shell loop with one curl for each of the first calls. */
function curlLoop(bench: Bench, calls: Call[], sample: number): Case & { sample: number } {
  const { server } = bench;
  const files = calls
    .slice(0, sample)
    .map((call, n) => bench.file(`call-${n}.json`, JSON.stringify(envelope(server.token, call))));
  // A JSON-RPC error comes with HTTP 200, so each reply is looked at.
  const loop = `for file; do
    reply=$(${CURL.join(' ')} "@$file" "$NODEGET_URL")
    [[ $reply == *'"result"'* ]] || { echo "$reply"; exit 1; }
  done`;
  return {
    name: `a \`curl\` per key, scaled from ${files.length}`,
    run: ['bash', '--norc', '-c', loop, 'bash', ...files],
    sample: files.length,
  };
}

export async function apply(bench: Bench): Promise<void> {
  const [old, wanted] = [agents(bench.size(1000)), agents(bench.size(1000), 1)];
  const [calls, restore] = [writesOf(wanted), writesOf(old)];
  await bench.reset(old);

  // The baselines write the old values back, so that every write of every case is a change.
  const command = `apply ${bench.file('wanted.yaml', manifestOf(wanted))} --yes`;
  const first = change('`apply`', calls.length, command);
  const again = ngkv(command, { name: '`apply` again, nothing changed' });
  const bare = await bareClient(bench, restore);
  print(
    '## Bulk writes',
    `${count(calls.length)} changed keys of ${count(bench.size(1000))} agents, from YAML.`,
  );

  for (const slow of [false, true]) {
    const [runs, title] = slow ? [SLOW_RUNS, `With ${DELAY} ms`] : [RUNS, 'Loopback'];
    const curl = curlLoop(bench, restore, bench.size(slow ? 20 : 200));
    const bareAfterCurl = {
      ...bare,
      before: () => send(bench.server, calls.slice(0, curl.sample)),
    };
    const figure = await bench.measure([first, again, curl, bareAfterCurl], runs, {
      slow,
      weigh: true,
    });
    const [applied, reapplied, baseline] = [figure(first), figure(again), figure(bareAfterCurl)];
    const curlMs = (figure(curl).ms * calls.length) / curl.sample;

    const [cost, gain, idleGain] = [
      applied.ms / baseline.ms,
      curlMs / applied.ms,
      baseline.ms / reapplied.ms,
    ];
    const subject = `${title}, \`apply\``;
    const verdicts = [
      judged(subject, `${times(cost)} the bare client's time`, 'at most 1.3×', cost <= 1.3),
      judged(subject, `${times(gain)} as fast as \`curl\``, 'at least 15×', gain >= 15),
    ];
    const idle = judged(
      `${subject} again`,
      `${times(idleGain)} as fast as the bare client`,
      'at least 5×',
      idleGain >= 5,
    );
    const row = (name: string, { ms, peak, trips }: Figure, verdict = ''): string[] => [
      name,
      duration(ms),
      slow ? count(trips) : megabytes(peak),
      verdict,
    ];
    print(
      table(
        [
          `${title}, median of ${bench.runs(runs)}`,
          'Time',
          slow ? 'Round trips' : 'Peak memory',
          'Against the baselines',
        ],
        [
          row(first.name, applied, verdicts.join('; ')),
          row(again.name, reapplied, idle),
          row(bare.name, baseline),
          row(curl.name, { ms: curlMs, peak: 0, trips: calls.length }),
        ],
      ),
    );
  }
}
