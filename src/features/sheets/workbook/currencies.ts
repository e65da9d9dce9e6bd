/**
 * Signs that only a format's locale makes a currency of. Each line has the currency, its signs, and
 * its locales: a country, then the hexadecimal IDs that Windows has for that country.
 */
const LOCAL_SIGNS = `
  JPY ¥,￥ JP,411
  CAD $ CA,1009,C0C
  AUD $ AU,C09
  NZD $ NZ,1409,481
  SGD $ SG,1004,4809
  HKD $ HK,C04,3C09
  TWD $ TW,404
  MXN $ MX,80A
  ARS $ AR,2C0A
  CLP $ CL,340A
  COP $ CO,240A
  UYU $ UY,380A
  SEK kr,kr. SE,41D
  NOK kr,kr. NO,414,814
  DKK kr,kr. DK,406
  ISK kr,kr. IS,40F
  HUF Ft HU,40E
  RON lei RO,418
  BGN лв. BG,402
  RUB р. RU,419
  ZAR R ZA,1C09,436
  PEN S/,S/. PE,280A`
  .trim()
  .split('\n')
  .map((line) => line.trim().split(' '));

/** `CAD` for `$` in the locale `1009` or `en-CA`. Any other text comes back as it is. */
export function currencyIn(locale: string, text: string): string {
  // An ID may have a calendar and a script before its last four digits.
  const place = /^[\da-f]+$/i.test(locale)
    ? locale.slice(-4).replace(/^0+/, '').toUpperCase()
    : (/-([A-Z]{2})\b/.exec(locale)?.[1] ?? '');
  const [currency] =
    LOCAL_SIGNS.find(
      ([, signs = '', places = '']) =>
        signs.split(',').includes(text.trim()) && places.split(',').includes(place),
    ) ?? [];
  return currency ? text.replace(text.trim(), currency) : text;
}
