import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { CliError, isNoSuchFile, reasonOf, usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import type { Surroundings } from '../../core/surroundings';
import { OWNER_ONLY, OWNER_ONLY_FOLDER, replaceFile } from './files';
import { msg } from './messages';
import { findFolder, folderFor, SETTINGS_NAME } from './paths';

const SAVED_SERVER = v.object({
  name: v.string(),
  url: v.string(),
  token: v.nullish(v.string()),
  ca_file: v.nullish(v.string()),
  /** The URL's query, with its `?`. It is kept apart, since it may hold a secret. */
  query: v.nullish(v.string()),
  /** The pinned certificate, in PEM. */
  certificate: v.nullish(v.string()),
});

/** What one unit of a currency is worth in another. */
const SAVED_RATE = v.object({
  rate: v.pipe(v.number(), v.finite(), v.gtValue(0)),
  currency: v.string(),
  saved_at: v.pipe(
    v.string(),
    v.check((text) => !Number.isNaN(Date.parse(text))),
  ),
});

const SETTINGS = v.object({
  version: v.literal(1),
  current_context: v.nullish(v.string()),
  contexts: v.array(SAVED_SERVER),
  config: v.record(v.string(), v.pipe(v.number(), v.safeInteger(), v.minValue(-1))),
  /** A newer release may know more languages, so no value counts as damage. */
  language: v.optional(v.unknown()),
  /** By currency code. They are outside `config`, where 0.2.0 accepts only whole numbers. */
  rates: v.optional(v.record(v.string(), SAVED_RATE)),
});

export type SavedRate = v.InferOutput<typeof SAVED_RATE>;
export type SavedContext = v.InferOutput<typeof SAVED_SERVER>;
/**
 * The settings file, as docs/reference/files.md describes it. Members that this release does not know are
 * kept.
 */
export type Settings = v.InferOutput<typeof SETTINGS>;

export function isFromNewerRelease(data: unknown): boolean {
  return v.is(v.object({ version: v.pipe(v.number(), v.minValue(2)) }), data);
}

export function readSettings(surroundings: Surroundings): Settings {
  const empty: Settings = { version: 1, contexts: [], config: {} };
  const folder = findFolder(surroundings, 'config');
  if (!folder) return empty;
  const path = join(folder, SETTINGS_NAME);
  const unusable = (why: Message): CliError => usageError(why, msg.repairSettings);
  let data: unknown;
  try {
    data = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    if (isNoSuchFile(error)) return empty;
    // The parser's own message would quote the file, and so perhaps a token.
    throw unusable(
      error instanceof SyntaxError
        ? msg.settingsNotJson({ path })
        : msg.settingsUnreadable({ path, reason: reasonOf(error) }),
    );
  }
  if (v.is(SETTINGS, data)) return data;
  throw unusable(
    isFromNewerRelease(data) ? msg.settingsTooNew({ path }) : msg.settingsDamaged({ path }),
  );
}

/**
 * Reads, changes and saves the settings, one run at a time, so that runs in parallel lose nothing.
 */
export async function updateSettings<T>(
  surroundings: Surroundings,
  change: (settings: Settings) => T,
): Promise<T> {
  const folder = folderFor(surroundings, 'config');
  const path = join(folder, SETTINGS_NAME);
  const { takeLock } = await import('./lock');
  try {
    mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
    const lock = await takeLock(folder, 'settings', surroundings);
    try {
      const settings = readSettings(surroundings);
      const result = change(settings);
      replaceFile(path, `${JSON.stringify(settings, null, 2)}\n`, OWNER_ONLY);
      return result;
    } finally {
      lock.release();
    }
  } catch (error) {
    if (error instanceof CliError) throw error;
    throw usageError(msg.cannotWrite({ path, reason: reasonOf(error) }), msg.moveSettings);
  }
}
