import type { Surroundings } from '../../core/surroundings';
import { readSettings } from '../local/settings';
import { OFF, SETTINGS, type SettingName } from './settings';

/** Each limit in force; `Infinity` where it is off. */
export type Policy = Record<SettingName, number>;

export function readPolicy(surroundings: Surroundings): Policy {
  const { config } = readSettings(surroundings);
  const inForce = Object.entries(SETTINGS).map(([name, { fallback }]) => {
    const value = config[name] ?? fallback;
    return [name, value === OFF ? Infinity : value];
  });
  return Object.fromEntries(inForce);
}
