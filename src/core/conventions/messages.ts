import { messages } from '../language';
import { plural, quote } from '../values/text';
import { regionName } from './regions';

export type DurationUnit = 'day' | 'hour' | 'minute' | 'second' | 'millisecond';

export const msg = messages('conventions', {
  // Values in words
  duration: ({ counts, units }: { counts: number[]; units: DurationUnit[] }) =>
    units.map((unit, i) => plural(counts[i] ?? 0, unit)).join(' '),
  regionName: ({ code }: { code: string }) => regionName(code),
  region: ({ code }: { code: string }) => `"${code}" (${regionName(code)})`,
  days: ({ days }: { days: number }) => plural(days, 'day'),
  once: 'once',
  forEver: 'for ever',
  invalid: 'invalid',
  today: 'today',
  inDays: ({ days }: { days: number }) => `in ${plural(days, 'day')}`,
  daysAgo: ({ days }: { days: number }) => `${plural(days, 'day')} ago`,
  billingDay: ({ day, date }: { day: number; date: string }) => `day ${day}, cut short to ${date}`,

  // Kinds of namespace
  agentPlace: "an agent's namespace",
  frontendPlace: 'a frontend namespace',
  tokenPlace: "a token's namespace",
  otherPlace: 'any other namespace',

  // What a valid value is
  aString: 'a string',
  strings: 'an array of strings',
  aNumber: 'a number',
  between: ({ least, most }: { least: number; most: number }) =>
    `a number from ${least} to ${most}`,
  aPrice: 'a number, 0 or more',
  wholeDays: 'a whole number of days, 1 or more',
  aFlag: 'true or false',
  aRegion: 'a two-letter country code in capitals, such as JP, or ""',
  aDay: 'a calendar day as YYYY-MM-DD, a timestamp in milliseconds, or ""',
  anObject: ({ example }: { example: string }) => `an object such as ${example}`,
  aLimit: ({ least }: { least: string }) => `a whole number of milliseconds, at least ${least}`,
  anInterval: 'a multiple of 60000 milliseconds (1 minute)',

  // Invalid values
  notValid: ({ value, rule }: { value: string; rule: string }) =>
    `${value} is not valid: it must be ${rule}.`,
  notPrice: ({ value }: { value: string }) => `${value} is not a price.`,
  priceForms: 'Write it as 4.99, $10.99/yr, 99元/年, 5 USDT/月 or free.',
  notRegion: ({ value }: { value: string }) => `${value} is not a region.`,
  regionForms: "Write a country's code, flag or name, such as JP, Japan or 日本.",
  notDay: ({ value }: { value: string }) => `${value} is not a day.`,
  dayForms: 'Write it as 2027-03-15, 2027/3/15, 2027年3月15日 or never.',
  tagForms: 'Write tags as a,b or as ["a","b"].',
  cycleForms: 'Words work too: monthly, 1y, 14mo, 年付 or once.',
  meantRegion: ({ code }: { code: string }) => `Did you mean ${code} (${regionName(code)})?`,
  timestampAsText: ({ day }: { day: string }) =>
    `It is a timestamp as text, and stands for ${day}.`,
  noSuchDay: 'That day does not exist.',
  timestampInSeconds: ({ time, day }: { time: number; day: string }) =>
    `It looks like seconds: did you mean ${time} (${day})?`,
  notJson: ({ position }: { position?: number }) =>
    `The value is not valid JSON${position ? ` (at character ${position})` : ''}.`,
  jsonOrText:
    'If your shell removed its double quotes, use --file. Use --type string to store it as text.',
  notOneOf: ({ text, names }: { text: string; names: string[] }) =>
    `${quote(text)} is not one of: ${names.join(', ')}.`,

  // Numbers
  twoNumbers: ({ text, grouped, decimal }: { text: string; grouped: number; decimal: number }) =>
    `${quote(text)} is ambiguous: it could be ${grouped} or ${decimal}.`,
  writeNumber: ({ text, grouped }: { text: string; grouped: number }) =>
    `Write ${grouped}, or ${text}0 for the decimal.`,
  notCount: ({
    option,
    text,
    least,
    most,
  }: {
    option: string;
    text: string;
    least: number;
    most?: number;
  }) =>
    `${option} must be a whole number, ${most === undefined ? `${least} or more` : `from ${least} to ${most}`}, not ${quote(text)}.`,

  // Dates
  shortYear: ({ text }: { text: string }) =>
    `${quote(text)} is ambiguous: its year has two digits.`,
  writeDay: 'Write YYYY-MM-DD.',
  dayOrMonth: ({ text }: { text: string }) =>
    `${quote(text)} is ambiguous: the day or the month could come first.`,
  writeEitherDay: ({ dmy, mdy }: { dmy: string; mdy: string }) =>
    `Write ${dmy} or ${mdy}. For a whole sheet, add --date-order dmy or mdy.`,
  unknownTz: ({ zone }: { zone: string }) =>
    `TZ is ${quote(zone)}, which is not a time zone on this machine, so ngkv cannot tell what day it is.`,
  setTz: 'Set TZ to a name such as Asia/Shanghai or to a rule such as CST-8, or unset it.',
  notTimeZone: ({ zone }: { zone: string }) => `--time-zone: ${quote(zone)} is not a time zone.`,
  timeZoneForms: 'Name one such as Asia/Shanghai or UTC.',

  // Durations
  durationForms:
    'Write a duration such as 90s, 15m, 1h30m, 7d or 1y; a bare number is milliseconds.',
  monthsDiffer: ({ text }: { text: string }) =>
    `${quote(text)} is ambiguous: months differ in length.`,
  writeDays: ({ days }: { days: number }) => `Write it in days, such as ${days}d.`,
  minutesOrMonths: ({ text }: { text: string }) =>
    `${quote(text)} is ambiguous: M could be minutes or months.`,
  writeMinutesOrDays: ({ amount, days }: { amount: string; days: number }) =>
    `Write ${amount}m for minutes or ${days}d for months.`,
  notDuration: ({ what, text }: { what: string; text: string }) =>
    `${what}: ${quote(text)} is not a duration.`,
  tooShort: ({ what, least, given }: { what: string; least: string; given: string }) =>
    `${what} must be at least ${least}, not ${given}.`,
  noUnit: ({ flag, text }: { flag: string; text: string }) => `${flag} ${text} has no unit.`,
  forDays: ({ text }: { text: string }) => `For days, write ${text}d.`,
  keepForEver: 'To keep rows for ever, delete the key (ngkv limits unset).',
  thatIs: ({ duration, meant }: { duration: string; meant: string[] }) =>
    `That is ${duration}${meant.length > 0 ? `: did you mean ${meant.join(' or ')}?` : '.'}`,
  likeSeconds: ({ ms, duration, meant }: { ms: number; duration: string; meant: string }) =>
    `${ms} looks like seconds, but as milliseconds it is ${duration}. Did you mean ${meant}? If not, write ${ms}ms.`,
  secretLikeSeconds: ({ mask }: { mask: string }) =>
    `${mask} looks like seconds; write it with a unit.`,

  // What is worth knowing about a valid value
  unevenInterval: ({
    duration,
    nearest,
    typed,
  }: {
    duration: string;
    nearest: string[];
    typed: string[];
  }) =>
    `${duration} does not divide a day, so snapshots fall at other times each day. Nearest that do: ${nearest.map((each, i) => `${each} (${typed[i]})`).join(', ')}.`,
  otherSign: ({ unit, sign }: { unit: string; sign: string }) =>
    `The dashboard leaves ${quote(unit)} out of its total. Write ${sign} to have it counted.`,
  unknownCurrency: ({ unit }: { unit: string }) =>
    `The dashboard cannot convert ${quote(unit)}, and leaves it out of its total.`,
  mayBeMonths: ({ count }: { count: number }) =>
    `A cycle with no unit counts days. If you meant months, write ${count}mo.`,
  timestampExpiry:
    'The official dashboard shows an expiry in milliseconds as not set, and renewing there overwrites it. Store it as a date: ngkv agent set AGENT --expire-format date',
  movesBack: 'The date moves back, which takes back any renewal since.',

  // Namespaces and keys
  starInNamespace: 'The next NodeGet cannot read a namespace with * in its name.',
  miscasedUuid: ({ uuid }: { uuid: string }) =>
    `Nothing reads a UUID namespace with capitals. Did you mean ${uuid}?`,
  misplaced: ({ places }: { places: string[] }) =>
    `It has no effect here: it belongs in ${places.join(' or in ')}.`,
  misspeltKey: ({ key }: { key: string }) => `NodeGet does not read this key. Did you mean ${key}?`,
  publicSecret:
    'It looks like a secret, and anyone can read metadata_* keys. Keep it under a private_* key, such as the remark.',
});
