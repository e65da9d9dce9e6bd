import { type Token, tokenize } from 'numfmt';
import { currencyIn } from './currencies';

/** What a number format makes of a number: a date, or an amount with words around it. */
export interface Look {
  isDate?: boolean;
  before?: string;
  after?: string;
}

export type Format = (value: number) => Look;

/** Excel allows no longer format. */
const LONGEST = 255;
/** The ranges of built-in formats that show dates or times, those of East Asia and Thailand too. */
const BUILT_IN_DATES = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
] as const;

const DIGITS = ['ZERO', 'HASH', 'QMARK', 'DIGIT', 'GENERAL'];
const DATE_PARTS = ['DATETIME', 'DURATION', 'AMPM'];
const QUOTED = ['STRING', 'ESCAPED'];
const UNQUOTED = ['CHAR', 'CURRENCY', 'SLASH', 'SPACE', 'PAREN', 'DATETIME', 'ERROR'];

/** `[$€-407]` has the sign `€` and the locale `407`. */
function localeParts({ value }: Token): { sign: string; locale: string } {
  const [sign = '', ...locale] = value.split('-');
  return { sign, locale: locale.join('-') };
}

function wordsOf(tokens: Token[], locale: string): string {
  const words = tokens.map((token) => {
    if (token.type === 'LOCALE') return currencyIn(locale, localeParts(token).sign);
    if (QUOTED.includes(token.type)) return currencyIn(locale, token.value);
    return UNQUOTED.includes(token.type) ? currencyIn(locale, token.raw) : '';
  });
  return words.join('');
}

function lookOf(tokens: Token[]): Look {
  const isDigit = tokens.map(({ type }) => DIGITS.includes(type));
  const [first, last] = [isDigit.indexOf(true), isDigit.lastIndexOf(true)];
  // The only digits in a date are fractions of a second. The letters of `0.00 USD` are no date.
  const hasAmount = first >= 0 && !/^\[?s+\]?$/i.test(tokens[first - 2]?.raw ?? '');
  if (!hasAmount) return { isDate: tokens.some(({ type }) => DATE_PARTS.includes(type)) };
  const marker = tokens.find(({ type }) => type === 'LOCALE');
  const locale = marker ? localeParts(marker).locale : '';
  return {
    before: wordsOf(tokens.slice(0, first), locale).trimStart(),
    after: wordsOf(tokens.slice(last + 1), locale).trimEnd(),
  };
}

/** Whether the value meets a condition such as `>=12`. */
function meets(value: number, condition: string): boolean {
  const bound = Number(condition.replace(/[<=>]/g, ''));
  return condition.includes(value < bound ? '<' : value > bound ? '>' : '=');
}

/**
 * Sections count only where conditions choose among them. Otherwise the later ones just dress up
 * zero and negative numbers, and the first says what the amount is.
 */
function parseFormat(code: string): Format {
  if (code.length > LONGEST) throw new Error('A number format is too long.');
  const sections: Token[][] = [[]];
  for (const token of tokenize(code)) {
    if (token.type === 'BREAK') sections.push([]);
    else sections.at(-1)?.push(token);
  }
  const choices = sections.map((tokens) => ({
    condition: tokens.find(({ type }) => type === 'CONDITION')?.value,
    look: lookOf(tokens),
  }));
  return (value) =>
    choices.find(({ condition }) => !condition || meets(value, condition))?.look ?? {};
}

/**
 * The format with that ID, and with that code if the workbook gives one. A built-in format of money
 * shows the currency of whoever opens the workbook, so it says nothing of the amount.
 */
export function formatOf(id: number, code: string | undefined): Format {
  if (code) return parseFormat(code);
  const look = { isDate: BUILT_IN_DATES.some(([from, to]) => id >= from && id <= to) };
  return () => look;
}
