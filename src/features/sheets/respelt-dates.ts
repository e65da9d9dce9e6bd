/** Languages whose spreadsheets write a month's name when they take a cell for a date. */
const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'pl', 'ru', 'tr'];

let monthsByName: Map<string, number> | undefined;

function loadMonths(): Map<string, number> {
  const months = new Map([['mrz', 3]]);
  for (const language of LANGUAGES) {
    for (const month of ['short', 'long'] as const) {
      const calendar = new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' });
      for (let i = 0; i < 12; i++) {
        months.set(calendar.format(Date.UTC(2000, i)).toLowerCase().replace('.', ''), i + 1);
      }
    }
  }
  return months;
}

/** Two or three numbers or words between a date's marks: what a spreadsheet may take for a date. */
const DATE_LIKE =
  /^(?=.*\d)(\d{1,4}|\p{LC}{3,9})([ ./,年月-]{1,2}(\d{1,4}|\p{LC}{3,9})){1,2}[.日月]?$/u;
/** How spreadsheets write one: with a month's name, or else with a year. */
const WRITTEN_DATE =
  /\p{L}|^\d\d?\/\d\d?\/\d\d$|^\d\d\.\d\d\.\d\d$|^\d{4}\D\d+\D\d|\d\D\d+\D\d{4}$/u;

/** A quick test for every cell of an export, which knows the months only in English. */
export function mayBecomeDate(text: string): boolean {
  const month = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;
  return DATE_LIKE.test(text) && (month.test(text) || !/\p{LC}/u.test(text));
}

/** The numbers in what may be a date, with years cut to two digits. */
function partsOf(text: string): number[] | undefined {
  if (!DATE_LIKE.test(text)) return undefined;
  const parts: number[] = [];
  for (const part of text.toLowerCase().match(/\d+|[^\d ./,年月日-]+/g) ?? []) {
    const isNumber = /\d/.test(part);
    if (!isNumber) monthsByName ??= loadMonths();
    const number = isNumber ? Number(part) % 100 : monthsByName?.get(part);
    if (number === undefined) return undefined;
    parts.push(number);
  }
  return parts;
}

/** Whether `after` is a date that a spreadsheet makes of `before`, as `1-Mar` is of `3-1`. */
export function isMadeDate(before: string, after: string): boolean {
  if (!WRITTEN_DATE.test(after)) return false;
  const [given, made] = [partsOf(before), partsOf(after)];
  if (!given || !made) return false;
  // Between two full dates of one layout, a swap of day and month is an edit.
  const layoutOf = (text: string): string =>
    /^\d{4}/.test(text) ? 'year first' : text.replace(/\d/g, '');
  if (given.length === 3 && layoutOf(before) === layoutOf(after)) {
    return given.join() === made.join();
  }
  const count = (parts: number[], part: number): number => parts.filter((n) => n === part).length;
  return given.every((part) => count(given, part) <= count(made, part));
}
