import { DAY, HOUR } from '../../core/conventions/durations';

export const OFF = -1;

/** The settings that `ngkv config` manages. */
export const SETTINGS = {
  'history.max_records': { unit: 'count', fallback: 1000, summary: 'most entries kept' },
  'history.expiration_time': {
    unit: 'duration',
    fallback: 90 * DAY,
    summary: 'how long an entry is kept',
  },
  'history.max_bytes': {
    unit: 'bytes',
    fallback: 256 * 2 ** 20,
    summary: 'most bytes that the entries may take',
  },
  'history.checking_time': {
    unit: 'duration',
    fallback: HOUR,
    summary: 'how often a run looks for expired entries',
  },
} as const;

export type SettingName = keyof typeof SETTINGS;
