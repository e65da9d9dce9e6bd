import { MINUTE, parseDuration, shortDuration } from '../../core/conventions/durations';
import { usageError } from '../../core/errors';
import { LANGUAGES, type Language, type Text } from '../../core/language';
import { verbatim } from '../../core/messages';
import { formatBytes, quote } from '../../core/values/text';
import { didYouMean } from '../../core/values/typos';
import { type ListColumn, said, table, type View } from '../../core/view';
import { OFF, SETTINGS, type SettingName } from '../../state/history/settings';
import { readSettings, type Settings, updateSettings } from '../../state/local/settings';
import type { Handler } from '../define';
import type { Session } from '../session';
import type * as commands from './config';
import { msg } from './config.messages';
import { NAMES, type Shown } from './config-names';
import { currencyIn, deleteRate, savedRate, savedRates, saveRate } from './config-rates';

type Name = (typeof NAMES)[number];
type Value = number | string;

/** No language is saved, so the locale decides. */
const AUTO = 'auto';

/** A change of language is confirmed in the new one. */
const NOW_SPEAKS: Record<Language, string> = {
  en: 'ngkv now speaks English.',
  zh: 'ngkv 已切换为中文。',
};

function parseName(text: string): Name {
  const name = NAMES.find((each) => each === text);
  if (name) return name;
  throw usageError(msg.notASetting({ names: NAMES, given: quote(text) }), didYouMean(text, NAMES));
}

function parseLimit(name: SettingName, given: string): number {
  const { unit } = SETTINGS[name];
  const text = given.trim();
  if (text === String(OFF)) return OFF;
  // A bare `30`, meant as days, would expire the whole history.
  if (name === 'history.expiration_time' && /^\d+$/.test(text) && Number(text) % MINUTE !== 0)
    throw usageError(msg.bareNumber({ name, text }), msg.giveUnit({ text }));
  if (unit === 'duration')
    return parseDuration(text, name, name === 'history.checking_time' ? 0 : 1);
  const [, amount, prefix = '', binary] =
    (unit === 'bytes' ? /^([\d.]+)\s*(?:([kmg])(i)?)?b?$/i : /^(\d+)$/).exec(text) ?? [];
  const power = prefix ? 'kmg'.indexOf(prefix.toLowerCase()) + 1 : 0;
  const value = Math.round(Number(amount) * (binary ? 1024 : 1000) ** power);
  if (Number.isSafeInteger(value) && value >= 1) return value;
  throw usageError((unit === 'bytes' ? msg.notASize : msg.notACount)({ name, given: quote(text) }));
}

/** A locale's name, such as `zh_CN`, stands for its language. */
function parseLanguage(given: string): Language | undefined {
  const [code] = given.trim().toLowerCase().split(/[-_]/);
  const language = LANGUAGES.find((each) => each === code);
  if (language || code === AUTO) return language;
  throw usageError(msg.notALanguage({ given: quote(given) }));
}

function savedIn({ config, language }: Settings, name: Name): Value | undefined {
  return name === 'language' ? LANGUAGES.find((each) => each === language) : config[name];
}

function defaultOf(name: Name): Value {
  return name === 'language' ? AUTO : SETTINGS[name].fallback;
}

function inWords(name: Name, value: Value): Text {
  if (name === 'language' || typeof value === 'string') return String(value);
  if (value === OFF) return msg.off;
  return { duration: shortDuration, bytes: formatBytes, count: String }[SETTINGS[name].unit](value);
}

function backAtDefault(name: Name): View {
  const value = defaultOf(name);
  return said(msg.isDefaultAgain({ name, value: inWords(name, value) }), { [name]: value });
}

async function saveLanguage({ surroundings }: Session, language?: Language): Promise<View> {
  // It is kept outside `config`, where 0.2.0 would take text for damage.
  await updateSettings(surroundings, (settings) => Object.assign(settings, { language }));
  const view = language
    ? said(verbatim(NOW_SPEAKS[language]), { language })
    : backAtDefault('language');
  return { ...view, notes: surroundings.env.NGKV_LANG ? [msg.variableWins] : [] };
}

function shownSetting(settings: Settings, name: Name): Shown {
  const saved = savedIn(settings, name);
  const value = saved ?? defaultOf(name);
  return {
    name,
    json: value,
    text: inWords(name, value),
    piped: String(value),
    isSet: saved !== undefined,
    meaning: msg[name],
  };
}

const COLUMNS: ListColumn<Shown>[] = [
  { title: msg.name, cell: ({ name }) => name },
  { title: msg.value, cell: ({ text, piped }) => ({ text, piped }) },
  { title: msg.source, cell: ({ isSet }) => (isSet ? msg.set : msg.default) },
  { title: msg.meaning, least: 20, dispensable: 1, cell: ({ meaning }) => meaning },
];

export const get: Handler<typeof commands.get> = async ({ surroundings }, { name }) => {
  const settings = readSettings(surroundings);
  if (name) {
    const code = currencyIn(name);
    const { json, text, piped } = code
      ? savedRate(settings, code)
      : shownSetting(settings, parseName(name));
    return {
      json: () => json,
      parts: () => [{ lines: [text] }],
      piped: () => [{ lines: [piped] }],
    };
  }
  const all = [...NAMES.map((each) => shownSetting(settings, each)), ...savedRates(settings)];
  return {
    json: () => Object.fromEntries(all.map((each) => [each.name, each.json])),
    parts: () => [table(COLUMNS, all)],
  };
};

export const list: Handler<typeof commands.list> = (session) => get(session, { name: undefined });

export const set: Handler<typeof commands.set> = async (session, { name: typed, value }) => {
  const code = currencyIn(typed);
  if (code) return saveRate(session.surroundings, code, value);
  const name = parseName(typed);
  if (name === 'language') return saveLanguage(session, parseLanguage(value));
  const limit = parseLimit(name, value);
  const change = { [name]: limit };
  await updateSettings(session.surroundings, ({ config }) => Object.assign(config, change));
  return said(msg.isNow({ name, value: inWords(name, limit) }), change);
};

export const unset: Handler<typeof commands.unset> = async (session, { name: typed }) => {
  const code = currencyIn(typed);
  if (code) return deleteRate(session.surroundings, code);
  const name = parseName(typed);
  if (name === 'language') return saveLanguage(session);
  await updateSettings(session.surroundings, ({ config }) => delete config[name]);
  return backAtDefault(name);
};
