import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LANGUAGES, type Language } from '../../core/language';
import type { Surroundings } from '../../core/surroundings';
import { findFolder, SETTINGS_NAME } from './paths';

/** A damaged settings file is reported by the commands that need it, and never stops `--help`. */
function savedLanguage(surroundings: Surroundings): Language | undefined {
  const folder = findFolder(surroundings, 'config');
  if (!folder || !existsSync(join(folder, SETTINGS_NAME))) return undefined;
  try {
    const { language } = JSON.parse(
      new TextDecoder().decode(readFileSync(join(folder, SETTINGS_NAME))),
    );
    return LANGUAGES.find((each) => each === language);
  } catch {
    return undefined;
  }
}

function localeOf({ env, platform }: Surroundings): string | undefined {
  const set = env.LC_ALL || env.LC_MESSAGES || env.LANG;
  return set || (platform === 'win32' ? Intl.DateTimeFormat().resolvedOptions().locale : undefined);
}

/**
 * The language of this run. ngkv writes UTF-8, so a Chinese locale with another encoding, such as
 * `zh_CN.GBK`, gets English.
 */
export function languageOf(surroundings: Surroundings): Language {
  const name = surroundings.env.NGKV_LANG || savedLanguage(surroundings) || localeOf(surroundings);
  return /^zh([-_][\w-]+)?(\.utf-?8)?(@.*)?$/i.test(String(name)) ? 'zh' : 'en';
}
