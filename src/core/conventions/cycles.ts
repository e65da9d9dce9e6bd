import type { Message } from '../language';
import { halfWidth } from './decimals';
import { msg } from './messages';

/** The cycle of a machine that is paid for once: a hundred years, which every reader can use. */
export const ONCE = 36500;

/** A length of time: calendar months, or days. */
export type Period = { months: number } | { days: number };

const ONCE_WORDS =
  /^(-1|once|one ?(time|off)|life ?time|forever|permanent|一次性?(付费|付款|付清)?|永久|买断|買斷|终身|終身)$/;

const UNITS: [RegExp, Period][] = [
  [/^(d|days?|daily|天|日)$/, { days: 1 }],
  [/^(w|wks?|weeks?|weekly|周|週|星期)$/, { days: 7 }],
  [/^(m|mos?|mon|mths?|months?|monthly|月|月度)$/, { months: 1 }],
  [/^(q|qr|qtr|quarters?|quarterly|季|季度)$/, { months: 3 }],
  [/^(half( ?a)? ?year(ly)?|semi ?annual(ly)?|半年|半年度)$/, { months: 6 }],
  [/^(y|yrs?|years?|yearly|annual(ly)?|annum|年|年度)$/, { months: 12 }],
  [/^biennial(ly)?$/, { months: 24 }],
  [/^triennial(ly)?$/, { months: 36 }],
];

const ENGLISH_COUNTS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const CHINESE_DIGITS = '一二三四五六七八九';
const COUNT = new RegExp(
  `^(?:\\d+(?:\\.\\d+)?|[${CHINESE_DIGITS}两兩十]+|(?:${ENGLISH_COUNTS.join('|')})\\b)`,
);

function countOf(text: string): number {
  if (ENGLISH_COUNTS.includes(text)) return ENGLISH_COUNTS.indexOf(text) + 1;
  const [, tens = '', ten, ones = ''] = /^(?:(\D)?(十))?(\D)?$/.exec(text) ?? [];
  if (!ten && !ones) return Number(text);
  const digit = (char: string): number =>
    /[两兩]/.test(char) ? 2 : char === '' ? 0 : CHINESE_DIGITS.indexOf(char) + 1;
  return (ten ? (digit(tens) || 1) * 10 : 0) + digit(ones);
}

/** In lower case, with one space between words. */
function fold(input: string): string {
  return halfWidth(input)
    .toLowerCase()
    .replace(/(?<=[a-z\d])[-_](?=[a-z])/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

/** `14mo`, `3 years`, `quarterly`, `半年付` or `365天`. A bare number has no unit, and is none. */
export function readPeriod(input: string): Period | undefined {
  const text = fold(input).replace(/^(\/|per |every |each |an? |每|按|包) ?|[付缴繳]费?$|\.$/g, '');
  const counted = COUNT.exec(text)?.[0] ?? '';
  const word = text.slice(counted.length).replace(/^ ?[个個]?/, '');
  const unit = UNITS.find(([spelling]) => spelling.test(word))?.[1];
  if (!unit) return undefined;
  const size = (counted ? countOf(counted) : 1) * ('days' in unit ? unit.days : unit.months);
  if (!Number.isSafeInteger(size) || size < 1) return undefined;
  return 'days' in unit ? { days: size } : { months: size };
}

/** The cycle that is stored for so many months: 365 days for each year, else 30 for each month. */
export function daysOf(months: number): number {
  return months % 12 === 0 ? (months / 12) * 365 : months * 30;
}

/** The days that a cycle in words stands for; `undefined` for other text, a bare number too. */
export function readCycle(text: string): number | undefined {
  if (ONCE_WORDS.test(fold(text))) return ONCE;
  const period = readPeriod(text);
  return period && ('days' in period ? period.days : daysOf(period.months));
}

/** Counts that people give in months or years, and hardly ever in days. */
const MONTH_COUNTS = [1, 2, 3, 4, 5, 6, 9, 12, 18, 24, 36, 48];

export function mayBeMonths(cycle: number): boolean {
  return MONTH_COUNTS.includes(cycle);
}

export function cycleInWords(days: number): Message {
  return days === ONCE ? msg.once : msg.days({ days });
}

/** What people and other programs count for a month, a quarter, half a year and a leap year. */
const ODD_LENGTHS: Record<number, number> = {
  31: 1,
  91: 3,
  92: 3,
  181: 6,
  182: 6,
  183: 6,
  184: 6,
  366: 12,
};

/** The calendar months that a cycle plainly means; `undefined` for one that is days, or `ONCE`. */
export function monthsOf(days: number): number | undefined {
  if (days === ONCE || !(days > 0)) return undefined;
  if (days % 365 === 0) return (days / 365) * 12;
  return days % 30 === 0 ? days / 30 : ODD_LENGTHS[days];
}
