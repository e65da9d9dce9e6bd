import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { CliError, errnoOf, reasonOf, usageError } from '../errors';
import { isObject } from '../values/json';
import { OWNER_ONLY, OWNER_ONLY_FOLDER, replaceFile } from './files';
import { settingsFile } from './paths';

export interface SavedContext {
  name: string;
  url: string;
  token?: string;
  ca_file?: string;
}

/** The settings file, as docs/files.md describes it. Members that this release does not know are kept. */
export interface Settings {
  version: 1;
  current_context?: string;
  contexts: SavedContext[];
  config: Record<string, number>;
}

const STALE_LOCK = 5000;

function isSettings(data: unknown): data is Settings {
  const isContext = (each: unknown): boolean =>
    isObject(each) &&
    [each.name, each.url, each.token ?? '', each.ca_file ?? ''].every((v) => typeof v === 'string');
  return (
    isObject(data) &&
    data.version === 1 &&
    typeof (data.current_context ?? '') === 'string' &&
    Array.isArray(data.contexts) &&
    data.contexts.every(isContext) &&
    isObject(data.config) &&
    Object.values(data.config).every(
      (value) => value === -1 || (Number.isSafeInteger(value) && Number(value) >= 0),
    )
  );
}

export function readSettings(): Settings {
  const path = settingsFile();
  const unusable = (why: string): CliError =>
    usageError(
      `Cannot use the settings in ${path}: ${why}.`,
      'Mend that file, or move it away to start afresh.',
    );
  let data: unknown;
  try {
    data = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    if (errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR')
      return { version: 1, contexts: [], config: {} };
    // The parser's own message would quote the file, and so perhaps a token.
    throw unusable(error instanceof SyntaxError ? 'it is not valid JSON' : reasonOf(error));
  }
  if (isSettings(data)) return data;
  throw unusable(
    isObject(data) && Number(data.version) > 1 ? 'a newer ngkv wrote it' : 'it is damaged',
  );
}

async function takeLock(lock: string): Promise<void> {
  for (;;) {
    try {
      return writeFileSync(lock, '', { flag: 'wx' });
    } catch (error) {
      if (errnoOf(error) !== 'EEXIST') throw error;
      const since = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      if (Math.abs(Date.now() - since) > STALE_LOCK) rmSync(lock, { force: true });
      await new Promise((resume) => setTimeout(resume, 10));
    }
  }
}

/** Reads, changes and saves the settings, one run at a time, so that runs in parallel lose nothing. */
export async function updateSettings(change: (settings: Settings) => void): Promise<void> {
  const path = settingsFile();
  try {
    mkdirSync(dirname(path), { recursive: true, mode: OWNER_ONLY_FOLDER });
    await takeLock(`${path}.lock`);
    try {
      const settings = readSettings();
      change(settings);
      replaceFile(path, `${JSON.stringify(settings, null, 2)}\n`, OWNER_ONLY);
    } finally {
      rmSync(`${path}.lock`, { force: true });
    }
  } catch (error) {
    if (error instanceof CliError) throw error;
    throw usageError(
      `Cannot write ${path}: ${reasonOf(error)}.`,
      'Set XDG_CONFIG_HOME to a folder that can be written.',
    );
  }
}
