import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { Bench, type Options } from './bench';
import { prepareBuilds } from './builds';
import { print, setting } from './report';
import { apply, reads } from './sections/baselines';
import { commands } from './sections/commands';
import { purge } from './sections/purge';
import { screen } from './sections/screen';
import { fleet, namespace, values } from './sections/sizes';
import { startUp } from './sections/start-up';
import { DELAY, openServer, startSlowProxy } from './server';

const SECTIONS = {
  'start-up': startUp,
  reads,
  apply,
  commands,
  fleet,
  namespace,
  values,
  purge,
  screen,
};

const METHOD = `Each figure is the wall time of a whole process, on seeded data, with its output piped unless a terminal is named.
The delay is a proxy that holds each request for ${DELAY} ms; it adds nothing to connecting.
Round trips are sequential ones: the longest chain of requests that each followed the reply to the last.`;

function positive(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}

async function run(chosen: string[], options: Options): Promise<void> {
  const server = await openServer();
  const machine = setting(server.name);
  const folder = mkdtempSync(join(tmpdir(), 'ngkv-bench-'));
  const bench = new Bench(
    folder,
    await prepareBuilds(folder),
    server,
    await startSlowProxy(server.url),
    options,
  );
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => {
      bench.interrupted = true;
    });
  try {
    for (const [name, section] of Object.entries(SECTIONS)) {
      if (chosen.length > 0 && !chosen.includes(name)) continue;
      const start = Date.now();
      // A section that fails prints no figures and fails the run, but the others are still worth
      // having.
      await section(bench).catch((error) => {
        if (bench.interrupted) throw new Error('Interrupted.');
        print(`## ${name}: failed`);
        fail(error);
      });
      console.error(`${name} took ${Math.round((Date.now() - start) / 1000)} s\n`);
    }
    print('## Method', METHOD, machine);
  } finally {
    bench.proxy.stop();
    rmSync(bench.folder, { recursive: true, force: true });
    await server.wipe().finally(server.stop);
  }
}

function fail(error: Error): void {
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
}

new Command('npm run -s bench --')
  .description(
    'Times ngkv and its baselines, and prints Markdown. It needs bash 5, curl and jq. It runs on a sandbox, or on the ' +
      'empty server that NGKV_TEST_URL and NGKV_TEST_TOKEN (its super token) name, and leaves that empty.',
  )
  .addArgument(new Argument('[section...]', 'run only these').choices(Object.keys(SECTIONS)))
  .option('--runs <n>', 'run every case this many times', positive)
  .option(
    '--scale <n>',
    'multiply the sizes by this: 0.1 for a quick look, 10 for a long one',
    positive,
    1,
  )
  .action(run)
  .parseAsync()
  .catch(fail);
