import { messages } from '../../core/language';

export const msg = messages('config', {
  name: 'name',
  value: 'value',
  source: 'source',
  meaning: 'meaning',
  set: 'set',
  default: 'default',
  off: 'off',
  'history.max_records': 'most entries kept',
  'history.expiration_time': 'how long an entry is kept',
  'history.max_bytes': 'most bytes that the entries may take',
  'history.checking_time': 'how often a run looks for expired entries',
  language: 'en, zh, or auto to follow the locale',
  bareNumber: ({ name, text }: { name: string; text: string }) =>
    `${name}: ${text} would be milliseconds, and would soon expire every entry.`,
  giveUnit: ({ text }: { text: string }) => `Give a unit, as in ${text}s or ${text}d.`,
  notASize: ({ name, given }: { name: string; given: string }) =>
    `${name} must be a size such as 64MiB, or -1 for no limit, not ${given}.`,
  notACount: ({ name, given }: { name: string; given: string }) =>
    `${name} must be a whole number, 1 or more, or -1 for no limit, not ${given}.`,
  notALanguage: ({ given }: { given: string }) =>
    `language must be en (English), zh (Chinese) or auto (follow the locale), not ${given}.`,
  isNow: ({ name, value }: { name: string; value: string }) => `${name} is now ${value}.`,
  isDefaultAgain: ({ name, value }: { name: string; value: string }) =>
    `${name} is back at its default, ${value}.`,
  notASetting: ({ names, given }: { names: readonly string[]; given: string }) =>
    `NAME must be one of ${names.join(', ')} or rate.CURRENCY, not ${given}.`,
  rate: ({ code, day }: { code: string; day: string }) => `worth of one ${code}, saved on ${day}`,
  notACurrency: ({ given }: { given: string }) => `${given} does not name a known currency.`,
  notARate: ({ name, given }: { name: string; given: string }) =>
    `${name} must be an amount above 0 in another currency, not ${given}.`,
  rateExample: 'To say that one HKD is 0.92 CNY: ngkv config set rate.HKD 0.92CNY',
  rateSaved: ({ code, rate, currency }: { code: string; rate: number; currency: string }) =>
    `Saved the rate 1 ${code} = ${rate} ${currency}.`,
  noRate: ({ code }: { code: string }) => `No rate is saved for ${code}.`,
  rateDeleted: ({ code }: { code: string }) => `Deleted the saved rate for ${code}.`,
  variableWins: 'NGKV_LANG is set, and overrides this setting until you unset it.',
});
