import { DAY, HOUR } from '../../core/conventions/durations';

export const OFF = -1;

/** The history's limits, which `ngkv config` manages. */
export const SETTINGS = {
  'history.max_records': { unit: 'count', fallback: 1000 },
  'history.expiration_time': { unit: 'duration', fallback: 90 * DAY },
  'history.max_bytes': { unit: 'bytes', fallback: 256 * 2 ** 20 },
  'history.checking_time': { unit: 'duration', fallback: HOUR },
} as const;

export type SettingName = keyof typeof SETTINGS;
