import type { Context } from '../cli/context';
import { MINUTE, parseDuration, SECOND, shortDuration } from '../conventions/durations';
import { usageError } from '../errors';
import { OFF, SETTINGS, type SettingName } from '../history/settings';
import { readSettings, updateSettings } from '../local/settings';
import { formatBytes, quote } from '../values/text';

function parseSetting(name: SettingName, text: string): number {
  const { unit } = SETTINGS[name];
  if (text.trim() === String(OFF)) return OFF;
  // A bare `30`, meant as days, would expire the whole history.
  const leastAge = /^\s*\d+\s*$/.test(text) ? SECOND : 1;
  if (name === 'history.expiration_time' && /^\d+$/.test(text) && Number(text) % MINUTE !== 0) {
    throw usageError(
      `${name}: ${text} would be milliseconds, and would soon expire every entry.`,
      `Give a unit, as in ${text}s or ${text}d.`,
    );
  }
  if (unit === 'duration')
    return parseDuration(text, name, name === 'history.checking_time' ? 0 : leastAge);
  const [, amount, prefix = '', binary] =
    (unit === 'bytes' ? /^([\d.]+)\s*(?:([kmg])(i)?)?b?$/i : /^(\d+)$/).exec(text.trim()) ?? [];
  const value = Math.round(
    Number(amount) *
      (binary ? 1024 : 1000) ** (prefix ? 'kmg'.indexOf(prefix.toLowerCase()) + 1 : 0),
  );
  if (Number.isSafeInteger(value) && value >= 1) return value;
  const rule = unit === 'bytes' ? 'a size such as 64MiB' : 'a whole number, 1 or more';
  throw usageError(`${name} must be ${rule}, or -1 for no limit, not ${quote(text)}.`);
}

function inWords(name: SettingName, value: number): string {
  if (value === OFF) return 'off';
  return { duration: shortDuration, bytes: formatBytes, count: String }[SETTINGS[name].unit](value);
}

export async function get({ out }: Context, { name }: { name?: SettingName }): Promise<void> {
  const { config } = readSettings();
  const inForce = (each: SettingName): number => config[each] ?? SETTINGS[each].fallback;
  const names = Object.keys(SETTINGS) as SettingName[];
  if (name)
    return out.isTerminal && !out.wantsJson
      ? out.write(`${inWords(name, inForce(name))}\n`)
      : out.json(inForce(name));
  if (out.wantsJson)
    return out.json(Object.fromEntries(names.map((each) => [each, inForce(each)])));
  await out.table(
    [
      { title: 'name' },
      { title: 'value' },
      { title: 'source' },
      { title: 'meaning', least: 20, dispensable: 1 },
    ],
    names.map((each) => [
      each,
      { text: inWords(each, inForce(each)), piped: String(inForce(each)) },
      each in config ? 'set' : 'default',
      SETTINGS[each].summary,
    ]),
  );
}

export async function set(
  { out }: Context,
  { name, value }: { name: SettingName; value: string },
): Promise<void> {
  const parsed = parseSetting(name, value);
  await updateSettings(({ config }) => {
    config[name] = parsed;
  });
  if (out.wantsJson) out.json({ [name]: parsed });
  else out.note(`${name} is now ${inWords(name, parsed)}.`);
}

export async function unset({ out }: Context, { name }: { name: SettingName }): Promise<void> {
  await updateSettings(({ config }) => delete config[name]);
  if (out.wantsJson) out.json({ [name]: SETTINGS[name].fallback });
  else out.note(`${name} is back at its default, ${inWords(name, SETTINGS[name].fallback)}.`);
}
