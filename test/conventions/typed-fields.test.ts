import { describe, expect, test } from 'vitest';
import { FIELD } from '../../src/core/conventions/catalogue';
import { cycleInWords, monthsOf, ONCE, readCycle } from '../../src/core/conventions/cycles';
import { expiryTime } from '../../src/core/conventions/dates';
import { currencySign, readPrice } from '../../src/core/conventions/money';
import { mergeReadings, readField } from '../../src/core/conventions/typed-fields';
import { onlyMeaning, readValue } from '../../src/core/conventions/values';
import { inEnglish } from '../../src/core/language';

const typed = (field, text, style) => readField(field, text, style).values.get(field.key);

describe('cycles', () => {
  test.each([
    [30, 'monthly|Month|1mo|1m|月付|每月|一个月|按月|/mo'],
    [90, 'quarterly|3 months|季付|三个月'],
    [180, '半年付|Semi-Annually|half a year|6mo|0.5y'],
    [365, '1y|12mo|Annually|年付|一年|365天|one year|十二个月|１年'],
    [420, '14mo|十四个月'],
    [730, '两年付|Biennially|24 months|2-year'],
    [1095, '3 years|三年付|Triennially'],
    [14, '2 weeks|14d'],
    [ONCE, 'once|Lifetime|one-time|一次性|永久|-1|买断'],
    [undefined, '30||0y|-2y|1.5d|年年|一二年|bimonthly|soon'],
  ])('%s days: %s', (days, texts) => {
    for (const text of texts.split('|')) expect(readCycle(text), text).toBe(days);
  });

  test('the months that a cycle plainly means', () => {
    const days = [30, 31, 91, 92, 181, 184, 360, 365, 366, 420, 730, 2190, 7, 28, 185, ONCE];
    const months = [1, 1, 3, 3, 6, 6, 12, 12, 12, 14, 24, 72];
    expect(days.map(monthsOf)).toEqual([...months, undefined, undefined, undefined, undefined]);
    expect([ONCE, 30].map(cycleInWords).map(inEnglish)).toEqual(['once', '30 days']);
  });
});

describe('money', () => {
  test.each([
    ['¥299/年', { price: 299, unit: '¥', cycle: 365 }],
    ['$10.99/yr', { price: 10.99, unit: '$', cycle: 365 }],
    ['$10.99 USD Annually', { price: 10.99, unit: '$', cycle: 365 }],
    ['$6 CAD per month', { price: 6, unit: 'CAD', cycle: 30 }],
    ['35元', { price: 35, unit: '¥' }],
    ['每月35元', { price: 35, unit: '¥', cycle: 30 }],
    ['年付￥１９９', { price: 199, unit: '¥', cycle: 365 }],
    ['19.99HKD', { price: 19.99, unit: 'HKD' }],
    ['HK$88/3年', { price: 88, unit: 'HK$', cycle: 1095 }],
    ['1.234,50 €/m', { price: 1234.5, unit: '€', cycle: 30 }],
    ['$199 (lifetime)', { price: 199, unit: '$', cycle: ONCE }],
    ['免费', { price: 0 }],
    ['4,99', { price: 4.99 }],
    ...['5m', '5k', '5abc', '$5 EUR', '5-1', '$5-10', '?299', '$', '5+3'].map((t) => [
      t,
      undefined,
    ]),
  ])('%s', (text, price) => expect(readPrice(text)).toEqual(price));

  test.each([
    [50000, 'Rp 50.000|Rp. 50.000/mo|Rp50,000|IDR 50.000|50.000₫|50.000đ|₩50,000|50,000円'],
    [1299, '¥1,299|1,299元/年|$1,299|1,299 USD|£1,299|HK$1,299|₹1,299|€1.299,00|1 299 €'],
    [4.125, '$4.125|¥4.125|4.125|€4.1250|4,1250 €|4.125 USDT'],
    [0.007, '€0.007|0,007 €|Rp 0.007'],
    [45.5, '45,50 $CA/mo|45,50 $US|45,50\u00a0$\u00a0CA'],
  ])('the amount %s', (amount, texts) => {
    for (const text of texts.split('|')) expect(readPrice(text)?.price, text).toBe(amount);
  });

  test.each([
    ['1,299|€1,299|1.299 €|R$ 1.299|1.299 kr|4,125 $CA', {}],
    ['$4,125|$4.125|¥1,299|1.299', { decimalCommas: true }],
  ])('%s are ambiguous with %o', (texts, style) => {
    for (const text of texts.split('|'))
      expect(() => readPrice(text, style), text).toThrow('ambiguous');
  });

  test('a currency becomes a sign that the dashboard converts, or else a code', () => {
    const texts = ['￥', '元', 'rmb', 'CNY', 'USD', 'EUR', 'GBP', 'cad', 'C$', '港币', ''];
    expect(texts.map(currencySign).join()).toBe('¥,¥,¥,¥,$,€,£,CAD,C$,HKD,');
    expect(readValue(FIELD.unit.type, 'USD').value).toBe('USD');
  });

  test('fields that agree are merged, and those that do not are an error', () => {
    const merged = (price, field, text) => [
      ...mergeReadings([readField(FIELD.price, price), readField(field, text)]).values(),
    ];
    expect(merged('$72/yr', FIELD.cycle, '360')).toEqual([72, '$', 360]);
    expect(merged('$6', FIELD.unit, 'CAD')).toEqual([6, 'CAD']);
    expect(merged('HK$6', FIELD.unit, 'HKD')).toEqual([6, 'HKD']);
    expect(() => merged('$72/yr', FIELD.cycle, '月付')).toThrow('contradicts');
    expect(() => merged('€6', FIELD.unit, 'USD')).toThrow('contradicts');
    expect(() => merged('HK$6', FIELD.unit, 'USD')).toThrow('contradicts');
  });
});

test.each([
  ['HK', '🇭🇰|香港|Hong Kong|hongkong|中国香港|🇭🇰 香港|ｈｋ'],
  ['US', '美国|美國|United States'],
  ['NL', 'the Netherlands|荷兰'],
  ['GB', 'UK|uk|U.K.|London|London, UK|伦敦|England'],
  [
    'US',
    'USA|U.S.A.|洛杉矶|San Jose|San José, CA|Los Angeles, CA|US-LA|US West|🇺🇸 LA|洛杉矶 CN2 GIA',
  ],
  ['US', 'Atlanta, Georgia|Paris, Texas|Dublin, OH|Albuquerque, New Mexico|Jersey City|马里兰'],
  [
    'DE',
    'Frankfurt, Germany|Frankfurt am Main|Frankfurt (DE)|Kleinstadt, Germany|Nürnberg|法兰克福',
  ],
  ['JP', '东京|東京|Tokyo 2|JP Tokyo|阿里云 东京|ＴＯＫＹＯ'],
  ['CA', 'CA|London, Ontario|Toronto, CA|Vancouver'],
  ['CR', 'San Jose, Costa Rica'],
  ['LA', 'LA|Laos'],
  ['🇭🇰 日本', '🇭🇰 日本'],
])('the region %s', (code, texts) => {
  for (const text of texts.split('|')) expect(typed(FIELD.region, text), text).toBe(code);
});

test.each(
  `rack 4|IT room|Jordan's desk|Savannah, Georgia|Smalltown, DE|Tokyo, Germany|东京/香港|Berlin, NH|New England|South America|FRA|NY|constructor`.split(
    '|',
  ),
)('%s is no region', (text) =>
  expect(FIELD.region.type.isValid(typed(FIELD.region, text))).toBe(false),
);

describe('expiry', () => {
  const now = Date.parse('2027-01-31T20:00:00Z');
  test.each([
    ['2027-03-15T00:00:00+08:00', {}, '2027-03-15'],
    ['2027-09-01 23:59:59', { timeZone: 'Asia/Shanghai' }, '2027-09-01'],
    ['2027年9月1日 8:30', {}, '2027-09-01'],
    ['3/15/2027 11:59 PM', {}, '2027-03-15'],
    ['2027-03-15T00:00:00Z', {}, '2027-03-15'],
    ['2027-03-14T16:00:00.000Z', { timeZone: 'Asia/Shanghai' }, '2027-03-15'],
    ['2027-03-14T11:00:00-05:00', {}, '2027-03-14'],
    ['2027-03-14T11:00:00-05:00', { timeZone: 'Asia/Shanghai' }, '2027-03-15'],
    ['2027-03-15 00:00 UTC+8', { timeZone: 'UTC' }, '2027-03-14'],
    ['2027-03-15 05:29 +530', { timeZone: 'UTC' }, '2027-03-14'],
    ['2027-03-15 05:30 +0530', { timeZone: 'UTC' }, '2027-03-15'],
    ['2027-03-15 10:00 GMT+11', { timeZone: 'UTC' }, '2027-03-14'],
    [String(Date.parse('2027-03-14T16:00Z')), { timeZone: 'Asia/Shanghai' }, '2027-03-15'],
    ['05.11.2027', {}, '2027-11-05'],
    ['11/5/2027', { dateOrder: 'mdy' }, '2027-11-05'],
    ['永久', {}, ''],
    ['0000-00-00T23:59:59+08:00', {}, ''],
    ['+1mo', { now }, '2027-02-28'],
    ['+1y', { now, timeZone: 'Asia/Shanghai' }, '2028-02-01'],
    ['+10d', { now }, '2027-02-10'],
  ])('%s with %o', (text, style, day) => expect(typed(FIELD.expiry, text, style)).toBe(day));

  test.each([
    ['2027-03-14T16:00:00.000Z', {}, 'time in UTC'],
    ['2027-03-14T16:00:00+00:00', { timeZone: 'Mars' }, 'not a time zone'],
    ['11/5/2027', {}, 'ambiguous'],
    ['+1y', {}, 'another day each time'],
  ])('%s with %o is refused', (text, style, message) =>
    expect(() => typed(FIELD.expiry, text, style)).toThrow(message),
  );

  test("the dashboard's digit string is its date, and is mended to a day", () => {
    expect(expiryTime('1805068800000')).toBe(1805068800000);
    expect(onlyMeaning(FIELD.expiry.type, '1805068800000')).toBe('2027-03-15');
  });
});

test('a stored word is not mended without a person', () => {
  expect(onlyMeaning(FIELD.cycle.type, -1)).toBeUndefined();
  expect(onlyMeaning(FIELD.cycle.type, '1m')).toBeUndefined();
  expect(onlyMeaning(FIELD.cycle.type, '30')).toBe(30);
  expect(onlyMeaning(FIELD.region.type, 'Georgia')).toBeUndefined();
  expect(onlyMeaning(FIELD.region.type, ' jp')).toBe('JP');
});

test('a long run of spaces is read in one pass', () => {
  const text = `1${' '.repeat(1e6)}x`;
  for (const field of [FIELD.region, FIELD.cycle, FIELD.price, FIELD.expiry, FIELD.hidden]) {
    expect(field.type.isValid(typed(field, text))).toBe(false);
  }
  expect(onlyMeaning(FIELD.region.type, text.slice(1))).toBeUndefined();
});
