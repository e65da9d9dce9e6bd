import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Surroundings } from '../../core/surroundings';
import { OWNER_ONLY, OWNER_ONLY_FOLDER, replaceFile } from './files';
import { folderFor } from './paths';

// A file that was typed or edited by hand can look just like an export. Only a hash of what was
// written there tells them apart.

function hashOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

function folderOf(surroundings: Surroundings): string {
  const folder = join(folderFor(surroundings, 'state'), 'exports');
  mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
  return folder;
}

function stampOf(folder: string, file: string): string {
  return join(folder, `${hashOf(resolve(file)).slice(0, 16)}.sha256`);
}

export function rememberExport(
  surroundings: Surroundings,
  file: string,
  content: string | Uint8Array,
): void {
  replaceFile(stampOf(folderOf(surroundings), file), hashOf(content), OWNER_ONLY);
}

/** Copies a file that is neither the last export there nor the next, and says where to. */
export function keepIfEdited(
  surroundings: Surroundings,
  file: string,
  next: string | Uint8Array,
): string | undefined {
  const old = readFileSync(file);
  const hash = hashOf(old);
  if (hash === hashOf(next)) return undefined;
  const folder = folderOf(surroundings);
  const stamp = stampOf(folder, file);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return undefined;
  const copy = join(folder, `${hash.slice(0, 8)}-${basename(file)}`);
  replaceFile(copy, old, OWNER_ONLY);
  return copy;
}
