import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const BUN_VERSION = '1.5.0';

/** Each executable's name after `ngkv-`, and Bun's name for its platform. */
export const PLATFORMS = {
  'linux-x64': 'linux-x64',
  'linux-arm64': 'linux-aarch64',
  'linux-x64-musl': 'linux-x64-musl',
  'linux-arm64-musl': 'linux-aarch64-musl',
  'darwin-x64': 'darwin-x64',
  'darwin-arm64': 'darwin-aarch64',
  'windows-x64': 'windows-x64',
  'windows-arm64': 'windows-aarch64',
};
export type Platform = keyof typeof PLATFORMS;

export const BUN_NOTICE = `Bun ${BUN_VERSION} (MIT), the runtime inside the executable

Bun is copyright Oven and its contributors. It links JavaScriptCore and other parts of WebKit, which
are under the GNU LGPL, version 2, and further libraries under their own licences. They are listed,
with their sources and the steps to link a changed JavaScriptCore, at
https://github.com/oven-sh/bun/blob/bun-v${BUN_VERSION}/LICENSE.md
The build changes one thing in Bun: it removes the address that crash reports are sent to.`;

/** After a crash on macOS or Windows, Bun calls this address, and no build option prevents it. */
const CRASH_REPORTS = 'https://bun.report';
const NOWHERE = 'file:///no-reports';

export function thisPlatform(): Platform {
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  const isMusl = process.platform === 'linux' && !header.glibcVersionRuntime;
  const name = `${process.platform.replace('win32', 'windows')}-${process.arch}`;
  const platform = isMusl ? `${name}-musl` : name;
  if (platform in PLATFORMS) return platform as Platform;
  throw new Error(`There is no executable for ${platform}. The npm package runs there.`);
}

export function suffixOf(platform: Platform): string {
  return platform.startsWith('windows') ? '.exe' : '';
}

/** Bun for a platform, from its makers' npm package. It is downloaded into `cache` once. */
export function bunFor(platform: Platform, cache: string): string {
  const name = `@oven/bun-${PLATFORMS[platform]}`;
  const folder = join(cache, `bun-${BUN_VERSION}-${platform}`);
  if (!existsSync(folder)) {
    const unfinished = `${folder}.part`;
    mkdirSync(unfinished, { recursive: true });
    // Without --force, npm refuses a package for another platform.
    const flags = '--prefix=. --global=false --force --ignore-scripts --no-audit --loglevel=error';
    execSync(`npm install ${flags} ${name}@${BUN_VERSION}`, { cwd: unfinished });
    renameSync(unfinished, folder);
  }
  return join(folder, 'node_modules', name, `bin/bun${suffixOf(platform)}`);
}

/** Copies Bun to `copy`, with a local path that does not exist as the address for crash reports. */
export function withoutCrashReports(bun: string, copy: string): string {
  const bytes = readFileSync(bun);
  if (!bytes.includes(CRASH_REPORTS))
    throw new Error(`${bun} does not name ${CRASH_REPORTS}. Find out where it reports crashes.`);
  for (let at = bytes.indexOf(CRASH_REPORTS); at >= 0; at = bytes.indexOf(CRASH_REPORTS, at))
    bytes.write(NOWHERE, at);
  writeFileSync(copy, bytes, { mode: 0o755 });
  return copy;
}
