import { usageError } from '../errors';
import { common } from '../messages';
import { entryOf } from '../values/collections';
import { quote } from '../values/text';
import { readPeriod } from './cycles';
import {
  addMonths,
  type DateOrder,
  expiryTime,
  formatDay,
  isDigitString,
  LAST_TIMESTAMP,
  localDay,
  readDate,
} from './dates';
import { halfWidth } from './decimals';
import { DAY, MINUTE } from './durations';
import { msg as conventions } from './messages';
import { calendarOf } from './time-zones';
import { msg } from './typing.messages';

export interface DateStyle {
  /** The present, from which `+1y` counts. Without it, as in a sheet, that is refused. */
  now?: number;
  /** The zone whose calendar an instant is read by, such as `Asia/Shanghai`. */
  timeZone?: string;
  dateOrder?: DateOrder;
}

const NEVER =
  /^(never|none|forever|lifetime|permanent|永久|永久有效|永不(过期|到期)|长期|長期|长期有效|无|無|无限期?|不过期|(0000-00-00|0001-01-01)([T ].*)?)$/i;
const TIME =
  /(?:T| |(?<=日))(?:[上下]午 ?)?(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)?(?: ?([AP])M)?(?: ?(Z|(?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?|UTC|GMT))?$/i;
const COMPACT = /^(2\d{3})([01]\d)([0-3]\d)$/;

const CALENDARS = new Map<string, Intl.DateTimeFormat>();

/** The day that it is in that zone, or else here, as the time at which that day starts in UTC. */
export function dayIn(timeZone: string | undefined, time: number): number {
  if (timeZone === undefined) return localDay(time);
  const calendar = entryOf(CALENDARS, timeZone, () => calendarOf(timeZone));
  const [month = 1, day, year = 0] = calendar.format(time).split('/').map(Number);
  return Date.UTC(year, month - 1, day);
}

function fromToday(text: string, { now, timeZone }: DateStyle): string | undefined {
  const period = readPeriod(text.slice(1));
  if (!period) return undefined;
  if (now === undefined) throw usageError(msg.relativeDay({ text }), conventions.writeDay);
  const today = dayIn(timeZone, now);
  const time = 'days' in period ? today + period.days * DAY : addMonths(today, period.months);
  return time <= LAST_TIMESTAMP ? formatDay(time) : undefined;
}

/** The text with single spaces, and the time of day that ends it, if one does. */
function split(input: string): { text: string; date: string; time: RegExpExecArray | null } {
  const text = halfWidth(input).replace(/\s+/g, ' ').trim();
  const time = TIME.exec(text);
  return { text, date: text.slice(0, time?.index).replace(/,$/, ''), time };
}

export function withoutTime(text: string): string {
  return split(text).date;
}

/** How far a zone such as `Z`, `-05:00` or `UTC+8` is ahead of UTC. */
function offsetOf(zone: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d??):?(\d\d)?$/.exec(zone) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}

/** An expiry as people type it, as `YYYY-MM-DD`, or `""` for never. */
export function readExpiry(input: string, style: DateStyle = {}): string | undefined {
  const { text, date, time } = split(input);
  if (NEVER.test(text)) return '';
  if (text.startsWith('+')) return fromToday(text, style);
  if (style.now !== undefined && /^\d+ ?[a-z]+$/i.test(text) && readPeriod(text))
    throw usageError(
      conventions.notDay({ value: quote(text) }),
      common.didYouMean({ guess: `+${text.replace(' ', '')}` }),
    );
  const instant = style.timeZone && isDigitString(text) ? expiryTime(text) : undefined;
  if (instant !== undefined) return formatDay(dayIn(style.timeZone, instant));
  const [, hours = '0', minutes = '0', seconds = '0', half, zone = ''] = time ?? [];
  if (Number(hours) > 24) return undefined;
  const day = readDate(date.replace(COMPACT, '$1-$2-$3'), style.dateOrder);
  const start = expiryTime(day);
  if (start === undefined || zone === '') return day;

  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const elapsed = (hour * 60 + Number(minutes)) * MINUTE;
  const offset = offsetOf(zone);
  if (style.timeZone) return formatDay(dayIn(style.timeZone, start + elapsed - offset));
  // Any other offset is taken to be the writer's own.
  if (offset !== 0) return day;
  // Midnight in UTC is how programs write a day that has no time.
  if (elapsed === 0 && Number(seconds) === 0) return day;
  throw usageError(msg.utcTime({ text }), msg.addTimeZone);
}
