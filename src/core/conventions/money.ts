import { readCycle } from './cycles';
import { halfWidth, type LoneMark, type NumberStyle, readDecimal } from './decimals';

/** The currencies that the dashboard converts, by their signs. */
export const DASHBOARD_SIGNS: readonly string[] = ['$', '€', '£', '¥'];

/** The first spelling of each of the dashboard's signs is its ISO 4217 code. */
const SPELLINGS: Record<string, string> = {
  $: 'USD US$ USD$ $US ＄ 美元 美金 美刀 刀',
  '€': 'EUR EURO EUROS 欧元 歐元 欧',
  '£': 'GBP ￡ 英镑 英鎊',
  '¥': 'CNY RMB CN¥ YUAN ￥ 元 块 人民币 人民幣',
  HKD: '$HK 港币 港幣 港元',
  JPY: '日元 日圓 円',
  TWD: '台币 台幣 新台币 新台幣',
  CAD: '$CA $CAD $CAN 加元 加币',
  AUD: '$AU $AUD 澳元',
  NZD: '$NZ',
  SGD: '$SG 新加坡元 新币',
  KRW: '韩元',
  RUB: '卢布',
};

const SIGNS = new Map(
  Object.entries(SPELLINGS).flatMap(([sign, words]) =>
    words.split(' ').map((word) => [word, sign] as const),
  ),
);

/** What is stored for a currency: one of the dashboard's four signs, else a code or the text. */
export function currencySign(input: string): string {
  const text = input.trim();
  const upper = text.toUpperCase();
  return SIGNS.get(upper) ?? (/^[A-Z]{3}$/.test(upper) ? upper : text);
}

/** Signs of one currency that are stored as they are written. */
const CODES: Record<string, string> = {
  '₫': 'VND',
  Đ: 'VND',
  RP: 'IDR',
  'RP.': 'IDR',
  '฿': 'THB',
  A$: 'AUD',
  AU$: 'AUD',
  C$: 'CAD',
  CA$: 'CAD',
  HK$: 'HKD',
  S$: 'SGD',
  SG$: 'SGD',
  '₽': 'RUB',
  '₹': 'INR',
  '₩': 'KRW',
  NT$: 'TWD',
  'JP¥': 'JPY',
};

/** One name for a currency however it is written: `CNY` for `¥`, `元` and `rmb`. Else the text. */
export function currencyCode(input: string): string {
  const sign = currencySign(input);
  if (DASHBOARD_SIGNS.includes(sign)) return SPELLINGS[sign]?.slice(0, 3) as string;
  return CODES[sign.toUpperCase()] ?? sign;
}

/** Whether the sign beside a price may stand for the currency: `$` and `CA$` both may for `CAD`. */
export function mayStandFor(sign: string, currency: string): boolean {
  if (currencyCode(sign) === currencyCode(currency)) return true;
  const dollarOf = (text: string): string | undefined =>
    /^([A-Z]{0,2})(D?\$|(?<=..)D)$/.exec(text.toUpperCase())?.[1];
  const [short, full] = [dollarOf(sign), dollarOf(currency)];
  if (short === undefined || !full) return sign === '¥' && /^JP[Y¥]$/.test(currency);
  return full.startsWith(short) || short.startsWith(full);
}

function isCurrency(text: string): boolean {
  const upper = text.toUpperCase();
  return (
    SIGNS.has(upper) ||
    /^([A-Z]{0,3}\p{Sc}|USDT|USDC|BTC|KR\.?|FR\.?|RS\.?|RM|RP\.?|Đ|ZŁ|KČ|РУБ\.?)$/u.test(upper) ||
    (/^[A-Z]{3}$/.test(upper) && hasCurrencyName(upper))
  );
}

/** `Intl.supportedValuesOf` gives another list in each runtime. */
function hasCurrencyName(code: string): boolean {
  return new Intl.DisplayNames('en', { type: 'currency', fallback: 'none' }).of(code) !== undefined;
}

export interface Price {
  price: number;
  unit?: string;
  /** In days. */
  cycle?: number;
}

/** The text on one side of an amount: a currency next to it, a cycle beyond, or both. */
function readSide(text: string, side: 'before' | 'after'): Omit<Price, 'price'> | undefined {
  for (let length = 0; length <= text.length; length++) {
    const cut = side === 'after' ? length : text.length - length;
    const parts = [text.slice(0, cut).trim(), text.slice(cut).trim()];
    const [sign = '', rest = ''] = side === 'after' ? parts : parts.reverse();
    if (sign !== '' && !isCurrency(sign)) continue;
    // A lone letter after an amount is no cycle: 5m could as well be five million.
    const words = /^[a-z]$/i.test(rest) ? rest.repeat(2) : rest;
    const cycle = readCycle(words.replace(/^\((.*)\)$/, '$1').replace(/^\/\s*|:$/g, ''));
    if (rest !== '' && (cycle === undefined || rest.endsWith('-1'))) continue;
    return { ...(sign && { unit: currencySign(sign) }), ...(cycle && { cycle }) };
  }
  return undefined;
}

/** Currencies whose fractions are not in use, so that either mark groups thousands. */
const WHOLE = /^(IDR|VND|JPY|KRW|CLP|COP|PYG|ISK|HUF)$/;
/** Currencies of countries that write a decimal point, and group thousands with a comma. */
const WITH_POINT =
  /^(USD[TC]?|GBP|CNY|HKD|TWD|SGD|AUD|NZD|NZ\$|CAD|INR|RS\.?|THB|MYR|RM|PHP|₱|MXN)$/i;

export interface PriceStyle extends NumberStyle {
  /** The currency that a title, another cell or another flag gives. */
  currency?: string;
}

/**
 * What the currency makes of the mark in `1,299` or `50.000`. The euro and many others are written
 * both ways, and settle nothing.
 */
function loneMarkOf(amount: string, unit: string, style: NumberStyle): LoneMark | undefined {
  const code = currencyCode(unit);
  if (WHOLE.test(code)) return 'thousands';
  if (!WITH_POINT.test(code)) return 'ambiguous';
  return amount.includes(',') && !style.decimalCommas ? 'thousands' : undefined;
}

/** Whether the countries of this currency write fifty thousand as `50.000`. */
export function groupsWithPoint(code: string): boolean {
  return WHOLE.test(code) && !/^(JPY|KRW)$/.test(code);
}

/** An amount with no sign of its own. A currency from elsewhere may settle it, but casts no doubt. */
function readBare(amount: string, style: PriceStyle): number | undefined {
  const groups = style.currency && loneMarkOf(amount, style.currency, style) === 'thousands';
  return readDecimal(amount, groups ? { ...style, loneMark: 'thousands' } : style);
}

/** Whether a price has a lone mark before three digits, whose meaning depends on the currency. */
export function hasLoneMark(text: string): boolean {
  return /(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,])/.test(halfWidth(text));
}

/** How to read a typed price as if the currency that will apply to it stood beside it. */
export function styleBeside(currency: string | undefined, text: string): NumberStyle {
  return { loneMark: currency?.trim() ? loneMarkOf(text, currency, {}) : undefined };
}

/** Whether a program may have printed the number, so that its point is surely a decimal one. */
export function isPrinted(text: string): boolean {
  return String(Number(text)) === text.trim();
}

const AMOUNT = /[-−+]?(\d+([.,'’\s]\d{3}(?!\d))*([.,]\d*)?|\.\d+)/;
const LONGEST = 60;

/** A price as invoices have it: `4.99`, `¥299/年`, `$10.99 USD per year`, `19.99HKD` or `free`. */
export function readPrice(input: string, style: PriceStyle = {}): Price | undefined {
  // In French, a space may stand inside `$ CA`.
  const text = halfWidth(input)
    .trim()
    .replace(/\$\s(?=[A-Z]{2}\b)/, '$$');
  if (/^(free|免费|免費|白嫖)$/i.test(text)) return { price: 0 };
  const plain = readBare(text, style);
  if (plain !== undefined) return { price: plain };
  const amount = text.length > LONGEST ? null : AMOUNT.exec(text);
  if (!amount) return undefined;
  const before = readSide(text.slice(0, amount.index), 'before');
  const rest = text.slice(amount.index + amount[0].length);
  const after = readSide(rest, 'after');
  if (!before || !after || (before.cycle && after.cycle)) return undefined;
  if (before.unit && after.unit && !mayStandFor(before.unit, after.unit)) return undefined;
  const unit = after.unit ?? before.unit;
  // A dollar sign after the amount is the French way, which goes with a decimal comma.
  const decimalCommas = style.decimalCommas || (/^\s*\$/.test(rest) && amount[0].includes(','));
  const price = unit
    ? readDecimal(amount[0], { ...style, loneMark: loneMarkOf(amount[0], unit, { decimalCommas }) })
    : readBare(amount[0], style);
  return price === undefined ? undefined : { price, ...before, ...after };
}
