import { MINUTE, parseDuration, shortDuration } from '../../core/conventions/durations';
import { usageError } from '../../core/errors';
import { formatBytes, quote } from '../../core/values/text';
import { type ListColumn, said, table } from '../../core/view';
import { OFF, SETTINGS, type SettingName } from '../../state/history/settings';
import { readSettings, updateSettings } from '../../state/local/settings';
import type { Handler } from '../define';
import type * as commands from './config';

function parseSetting(name: SettingName, given: string): number {
  const { unit } = SETTINGS[name];
  const text = given.trim();
  if (text === String(OFF)) return OFF;
  // A bare `30`, meant as days, would expire the whole history.
  if (name === 'history.expiration_time' && /^\d+$/.test(text) && Number(text) % MINUTE !== 0) {
    throw usageError(
      `${name}: ${text} would be milliseconds, and would soon expire every entry.`,
      `Give a unit, as in ${text}s or ${text}d.`,
    );
  }
  if (unit === 'duration')
    return parseDuration(text, name, name === 'history.checking_time' ? 0 : 1);
  const [, amount, prefix = '', binary] =
    (unit === 'bytes' ? /^([\d.]+)\s*(?:([kmg])(i)?)?b?$/i : /^(\d+)$/).exec(text) ?? [];
  const power = prefix ? 'kmg'.indexOf(prefix.toLowerCase()) + 1 : 0;
  const value = Math.round(Number(amount) * (binary ? 1024 : 1000) ** power);
  if (Number.isSafeInteger(value) && value >= 1) return value;
  const rule = unit === 'bytes' ? 'a size such as 64MiB' : 'a whole number, 1 or more';
  throw usageError(`${name} must be ${rule}, or -1 for no limit, not ${quote(text)}.`);
}

function inWords(name: SettingName, value: number): string {
  if (value === OFF) return 'off';
  return { duration: shortDuration, bytes: formatBytes, count: String }[SETTINGS[name].unit](value);
}

export const get: Handler<typeof commands.get> = async ({ surroundings }, { name }) => {
  const { config } = readSettings(surroundings);
  const inForce = (each: SettingName): number => config[each] ?? SETTINGS[each].fallback;
  const value = (each: SettingName) => ({
    text: inWords(each, inForce(each)),
    piped: String(inForce(each)),
  });
  if (name) {
    return {
      json: () => inForce(name),
      parts: () => [{ lines: [value(name)] }],
      piped: () => [{ json: inForce(name) }],
    };
  }
  const names = Object.keys(SETTINGS) as SettingName[];
  const columns: ListColumn<SettingName>[] = [
    { title: 'name', cell: (each) => each },
    { title: 'value', cell: value },
    { title: 'source', cell: (each) => (each in config ? 'set' : 'default') },
    { title: 'meaning', least: 20, dispensable: 1, cell: (each) => SETTINGS[each].summary },
  ];
  return {
    json: () => Object.fromEntries(names.map((each) => [each, inForce(each)])),
    parts: () => [table(columns, names)],
  };
};

export const set: Handler<typeof commands.set> = async ({ surroundings }, { name, value }) => {
  const parsed = parseSetting(name, value);
  await updateSettings(surroundings, ({ config }) => Object.assign(config, { [name]: parsed }));
  return said(`${name} is now ${inWords(name, parsed)}.`, { [name]: parsed });
};

export const unset: Handler<typeof commands.unset> = async ({ surroundings }, { name }) => {
  await updateSettings(surroundings, ({ config }) => delete config[name]);
  const { fallback } = SETTINGS[name];
  return said(`${name} is back at its default, ${inWords(name, fallback)}.`, { [name]: fallback });
};
