import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { OutputBundle, Plugin } from 'rolldown';

export const NOTICES = 'THIRD-PARTY-NOTICES.txt';

interface Package {
  name: string;
  folder: string;
}

/** The package that a file belongs to. ngkv itself may be built under a `node_modules`. */
export function packageOf(file: string): Package | undefined {
  const [, folder, name] =
    /^(.*\/node_modules\/((?:@[^/]+\/)?[^/]+))\//.exec(file.replaceAll('\\', '/')) ?? [];
  return folder && name && name !== 'ngkv' ? { name, folder } : undefined;
}

function packagesIn(bundle: OutputBundle): Package[] {
  const files = Object.values(bundle).flatMap((each) =>
    'moduleIds' in each ? each.moduleIds : [],
  );
  const found = files.flatMap((file) => packageOf(file) ?? []);
  const byFolder = new Map(found.map((each) => [each.folder, each]));
  return [...byFolder.values()].sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

function noticeOf({ name, folder }: Package): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { version, license, author } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map(read);
  if (texts.length === 0 && !license) throw new Error(`${name} has no licence.`);
  const by = author ? ` Its author is ${author.name ?? author}.` : '';
  const text = texts.join('\n\n') || `The package names this licence, without its text.${by}`;
  return `${name} ${version}${license ? ` (${license})` : ''}\n\n${text}`;
}

/** Fails the build when two copies of a package are bundled. */
export const carriedOnce: Plugin = {
  name: 'carried-once',
  generateBundle(_, bundle) {
    const packages = packagesIn(bundle);
    const twice = packages.filter((a) => packages.some((b) => a !== b && a.name === b.name));
    if (twice.length > 0)
      this.error(`A package is bundled twice:\n${twice.map(({ folder }) => folder).join('\n')}`);
  },
};

/** Writes the licence of every bundled package, after the notices in `others`. */
export function notices(...others: string[]): Plugin {
  return {
    name: 'notices',
    generateBundle(_, bundle) {
      const parts = [
        'ngkv includes the following software.',
        ...others,
        ...packagesIn(bundle).map(noticeOf),
      ];
      const source = `${parts.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
      this.emitFile({ type: 'asset', fileName: NOTICES, source });
    },
  };
}
