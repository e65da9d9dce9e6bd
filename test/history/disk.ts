import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';

export const folderOf = (ngkv) => join(ngkv.env.XDG_STATE_HOME, 'ngkv/history');

/** The paths of the entries' files, oldest first. */
export function entryPaths(ngkv) {
  const names = readdirSync(folderOf(ngkv)).filter((name) => name.endsWith('.json'));
  return names.sort().map((name) => join(folderOf(ngkv), name));
}

export function everythingOnDisk(ngkv) {
  const files = readdirSync(ngkv.home, { recursive: true, withFileTypes: true }).filter((each) =>
    each.isFile(),
  );
  return files
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'))
    .join('\n');
}

/** Makes an entry older, as far as the policies can tell: they go by its name. */
export function age(path, ms) {
  renameSync(
    path,
    path.replace(/-(\d{13})-(?=[^/]*$)/, (_, time) => `-${time - ms}-`),
  );
}

export const history = async (ngkv) => (await ngkv('history --json')).json;

/** The first key that each entry changed, newest first. */
export const recordedKeys = async (ngkv) =>
  (await history(ngkv)).map(({ changes }) => changes[0].key);
