import { usageError } from '../errors';
import { msg } from './messages';

export function calendarOf(timeZone: string): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone });
  } catch {
    throw usageError(msg.notTimeZone({ zone: timeZone }), msg.timeZoneForms);
  }
}

/** The text given for `--time-zone`, if it names one. */
export function parseTimeZone(text: string): string {
  calendarOf(text);
  return text;
}
