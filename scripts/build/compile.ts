import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { bunFor, CACHE, type Platform, suffixOf, thisPlatform } from './bun';
import { runEverydayCommands } from './everyday';

const FLAGS = [
  '--compile',
  '--trim',
  // Nothing in the working folder may set a variable or run code.
  '--no-compile-autoload-dotenv',
  '--no-compile-autoload-bunfig',
  '--no-compile-autoload-tsconfig',
  '--no-compile-autoload-package-json',
];
/** Machine code starts sooner and needs less memory, but Bun makes it only for its own platform. */
const MACHINE_CODE = ['--aot'];
const BYTECODE = ['--bytecode', '--format=esm', '--splitting', '--minify'];

/** After a crash on macOS or Windows, Bun calls this address, and no build option prevents it. */
const CRASH_REPORTS = 'https://bun.report';
const NOWHERE = 'file:///no-reports';

/** Copies Bun to `copy`, with a local path that does not exist as the address for crash reports. */
function withoutCrashReports(bun: string, copy: string): void {
  const bytes = readFileSync(bun);
  if (!bytes.includes(CRASH_REPORTS))
    throw new Error(`${bun} does not name ${CRASH_REPORTS}. Find out where it reports crashes.`);
  for (let at = bytes.indexOf(CRASH_REPORTS); at >= 0; at = bytes.indexOf(CRASH_REPORTS, at))
    bytes.write(NOWHERE, at);
  writeFileSync(copy, bytes, { mode: 0o755 });
}

/** Makes one executable of a bundled program. */
export function compile(
  entry: string,
  outfile: string,
  platform = thisPlatform(),
  more: string[] = [],
): void {
  const runtime = join(CACHE, `runtime${suffixOf(platform)}`);
  withoutCrashReports(bunFor(platform), runtime);
  const how = platform === thisPlatform() ? MACHINE_CODE : BYTECODE;
  const target = [`--target=bun-${platform}`, `--compile-executable-path=${runtime}`];
  const { status, stderr, error } = spawnSync(
    bunFor(thisPlatform()),
    ['build', entry, ...FLAGS, ...how, ...more, ...target, `--outfile=${outfile}`],
    { cwd: dirname(entry) },
  );
  rmSync(runtime);
  if (status !== 0) throw new Error(`Bun could not compile ${entry}.\n${error ?? stderr}`);
}

/**
 * Compiles ngkv. Starting is mostly the mapping of pages, so for this machine a first executable
 * records which functions the everyday commands run, and the second has those side by side.
 */
export async function compileNgkv(
  entry: string,
  outfile: string,
  platform: Platform,
): Promise<void> {
  if (platform !== thisPlatform()) return compile(entry, outfile, platform);
  const folder = mkdtempSync(join(CACHE, 'order-'));
  try {
    const recorder = join(folder, `ngkv${suffixOf(platform)}`);
    compile(entry, recorder, platform, ['--aot-record-order']);
    const orders: string[] = [];
    await runEverydayCommands(async (words, env) => {
      const order = join(folder, `${orders.length}.order`);
      // A command that fails makes ngkv start more slowly at worst, so the build goes on.
      await promisify(execFile)(recorder, words, {
        env: { ...env, BUN_AOT_ORDER_OUT: order },
      }).then(
        () => orders.push(`--aot-order=${order}`),
        (error) => console.warn(error.message),
      );
    });
    compile(entry, outfile, platform, orders);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
