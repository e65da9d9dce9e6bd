import { readSettings } from '../local/settings';
import { OFF, SETTINGS, type SettingName } from './settings';

/** Each limit in force; `Infinity` where it is off. */
export type Policy = Record<SettingName, number>;

export function readPolicy(): Policy {
  const { config } = readSettings();
  const inForce = Object.entries(SETTINGS).map(([name, { fallback }]) => {
    const value = config[name] ?? fallback;
    return [name, value === OFF ? Infinity : value];
  });
  return Object.fromEntries(inForce);
}
