import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Surroundings } from '../../core/surroundings';
import { OWNER_ONLY, OWNER_ONLY_FOLDER, replaceFile } from '../../state/local/files';
import { folderFor } from '../../state/local/paths';

// The marks of private cells are keyed with a random secret that stays in the user's state folder.
// The token would not do: it changes, and a password could be guessed from the marks.

function pathOf(surroundings: Surroundings): string {
  return join(folderFor(surroundings, 'state'), 'sheets.key');
}

/** `undefined` when there is none that can be read. */
export function readMarkSecret(surroundings: Surroundings): Buffer | undefined {
  try {
    const hex = readFileSync(pathOf(surroundings), 'utf8').trim();
    return /^[\da-f]{64}$/.test(hex) ? Buffer.from(hex, 'hex') : undefined;
  } catch {
    return undefined;
  }
}

/** Makes one if there is none. Where it cannot be saved, no import can check the marks. */
export function ensureMarkSecret(surroundings: Surroundings): Buffer {
  const saved = readMarkSecret(surroundings);
  if (saved) return saved;
  const secret = randomBytes(32);
  try {
    const [path, text] = [pathOf(surroundings), `${secret.toString('hex')}\n`];
    mkdirSync(dirname(path), { recursive: true, mode: OWNER_ONLY_FOLDER });
    if (!existsSync(path)) writeFileSync(path, text, { flag: 'wx', mode: OWNER_ONLY });
    else if (!readMarkSecret(surroundings)) replaceFile(path, text, OWNER_ONLY);
  } catch {
    // Another run has just made one, or the folder is read-only.
  }
  return readMarkSecret(surroundings) ?? secret;
}
