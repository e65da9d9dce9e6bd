import { usageError } from '../errors';
import { quote } from '../values/text';

export function calendarOf(timeZone: string): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone });
  } catch {
    const message = `--time-zone: ${quote(timeZone)} is not a time zone.`;
    throw usageError(message, 'Name one such as Asia/Shanghai or UTC.');
  }
}

/** The text given for `--time-zone`, if it names one. */
export function parseTimeZone(text: string): string {
  calendarOf(text);
  return text;
}
