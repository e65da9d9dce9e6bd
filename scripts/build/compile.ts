import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bunFor, CACHE, suffixOf, thisPlatform } from './bun';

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
export function compile(entry: string, outfile: string, platform = thisPlatform()): void {
  const runtime = join(CACHE, `runtime${suffixOf(platform)}`);
  withoutCrashReports(bunFor(platform), runtime);
  const how = platform === thisPlatform() ? MACHINE_CODE : BYTECODE;
  const target = [`--target=bun-${platform}`, `--compile-executable-path=${runtime}`];
  const { status, stderr, error } = spawnSync(
    bunFor(thisPlatform()),
    ['build', entry, ...FLAGS, ...how, ...target, `--outfile=${outfile}`],
    { cwd: dirname(entry) },
  );
  rmSync(runtime);
  if (status !== 0) throw new Error(`Bun could not compile ${entry}.\n${error ?? stderr}`);
}
