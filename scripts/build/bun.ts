import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';

export const BUN_VERSION = '1.5.0';
export const CACHE = join(__dirname, '../../build/.cache');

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

/** Bun for a platform, from its makers' npm package. It is downloaded once. */
export function bunFor(platform: Platform): string {
  const name = `@oven/bun-${PLATFORMS[platform]}`;
  const folder = join(CACHE, `bun-${BUN_VERSION}-${platform}`);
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
