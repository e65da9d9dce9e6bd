import type { Text } from '../../core/language';
import { SETTINGS, type SettingName } from '../../state/history/settings';

/** The settings that `ngkv config` manages, beside the exchange rates. */
export const NAMES = [...(Object.keys(SETTINGS) as SettingName[]), 'language'] as const;

/** A setting as `ngkv config get` shows it. */
export interface Shown {
  name: string;
  json: unknown;
  text: Text;
  piped: string;
  isSet: boolean;
  meaning: Text;
}
