import { SETTINGS, type SettingName } from '../../state/history/settings';

/** The settings that `ngkv config` manages. */
export const NAMES = [...(Object.keys(SETTINGS) as SettingName[]), 'language'] as const;
