import { iso31661Alpha2ToAlpha3 as ALPHA_3 } from 'iso-3166/1-a2-to-1-a3.js';

export interface Region {
  code: string;
  /** The everyday English name, such as `South Korea`. */
  name: string;
}

export const REGION_CODES: readonly string[] = Object.keys(ALPHA_3).sort();

let englishNames: Intl.DisplayNames | undefined;

export function regionName(code: string): string {
  englishNames ??= new Intl.DisplayNames('en', { type: 'region' });
  return englishNames.of(code) ?? code;
}

/** Loading the names takes longer than most commands do, so only searches and suggestions do. */
export function regions(): Region[] {
  return REGION_CODES.map((code) => ({ code, name: regionName(code) }));
}

function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').trim().toUpperCase();
}

/** The locale data knows what stands for `UK` and other codes that are not assigned. */
function currentCode(code: string): string | undefined {
  if (!/^[A-Z]{2}$/.test(code)) return undefined;
  // By name, since the executable's `Intl.Locale` leaves such codes as they are.
  const name = regionName(code);
  return regions().find((region) => region.name === name)?.code;
}

/**
 * Regions that `term` may mean, best first: by code, by a retired or three-letter code, then by
 * name.
 */
export function searchRegions(term: string): Region[] {
  const wanted = fold(term);
  const successor = currentCode(wanted);
  const rank = ({ code, name }: Region): number =>
    [
      code === wanted,
      code === successor || ALPHA_3[code] === wanted || fold(name) === wanted,
      fold(name).startsWith(wanted),
      fold(name).includes(wanted),
    ].indexOf(true);
  return regions()
    .map((region) => ({ region, rank: rank(region) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ region }) => region);
}

/**
 * The region that an invalid code was likely meant to be. Two letters are too few to search names
 * by.
 */
export function likelyRegion(text: string): Region | undefined {
  const wanted = fold(text);
  if (wanted.length > 2) return searchRegions(wanted)[0];
  const successor = currentCode(wanted);
  return regions().find(({ code }) => code === successor);
}

/** Everyday names that the locale data lacks. */
const OTHER_NAMES: Record<string, string> = {
  'United States of America': 'US',
  'Great Britain': 'GB',
  Korea: 'KR',
  Macau: 'MO',
  Turkey: 'TR',
  'Czech Republic': 'CZ',
  'Russian Federation': 'RU',
  'Hong Kong': 'HK',
  香港: 'HK',
  澳门: 'MO',
  中国大陆: 'CN',
  中国香港: 'HK',
  中国澳门: 'MO',
  中国台湾: 'TW',
  臺灣: 'TW',
  澳洲: 'AU',
  印尼: 'ID',
  阿联酋: 'AE',
};

/** A name without its case, accents, spaces and marks. */
export function nameKey(name: string): string {
  return fold(name)
    .replace(/^THE /, '')
    .replace('&', 'AND')
    .replace(/[^\p{L}]/gu, '');
}

let codesByName: Map<string, string> | undefined;

function loadNames(): Map<string, string> {
  const names = Object.entries(OTHER_NAMES);
  for (const locale of ['en', 'zh-Hans', 'zh-Hant']) {
    for (const style of ['long', 'short'] as const) {
      const display = new Intl.DisplayNames(locale, { type: 'region', style });
      for (const code of REGION_CODES) names.push([display.of(code) ?? code, code]);
    }
  }
  // `UK` is a short name in English, but in a key or a manifest it is a wrong code for GB.
  const spelt = names.filter(([name]) => !/^[A-Z]{2}$/.test(name));
  return new Map(spelt.map(([name, code]) => [nameKey(name), code]));
}

const FLAG = /\p{Regional_Indicator}{2}/u;

/** The code that a flag, or a country's name in English or Chinese, stands for. */
export function regionNamed(text: string): string | undefined {
  const flag = FLAG.exec(text)?.[0];
  if (flag) {
    // The two characters of a flag are the letters of its code, from an alphabet of their own.
    const letters = [...flag].map((char) => (char.codePointAt(0) as number) - 0x1f1e6 + 0x41);
    const code = String.fromCharCode(...letters);
    const beside = fold(text.replace(flag, ''));
    if (beside === '' || beside === code) return code;
    return !FLAG.test(beside) && regionNamed(beside) === code ? code : undefined;
  }
  codesByName ??= loadNames();
  return /\d/.test(text) ? undefined : codesByName.get(nameKey(text));
}

/** Places that start with the name of a country which they are not in. */
const MISLEADING = /^(马里兰|馬里蘭|georgia|喬治亞|jersey|(中[国國]|china)\W*([台臺]|tai))/i;
const LONGEST_PLACE = 60;

const WORD =
  /\p{Regional_Indicator}{2}|[\p{Script=Latin}\d][\p{Script=Latin}\p{M}\d'’]*|[\p{L}\p{N}]/gu;

/** The name of a place inside a longer text. */
export interface Mention {
  name: string;
  /** The countries that it may be in. */
  codes: string[];
  /** It starts the text. */
  isFirst: boolean;
}

/** The names in a short text that `lookUp` knows, from left to right. */
export function mentionsIn(text: string, lookUp: (name: string) => string[]): Mention[] {
  const words = (text.length <= LONGEST_PLACE && text.match(WORD)) || [];
  const mentions: Mention[] = [];
  for (let start = 0; start < words.length; start++) {
    // The longest name counts: 印度尼西亚 is not 印度.
    for (let end = words.length; end > start; end--) {
      const name = words.slice(start, end).join(' ');
      const codes = lookUp(name);
      if (codes.length === 0) continue;
      mentions.push({ name, codes, isFirst: start === 0 });
      start = end - 1;
      break;
    }
  }
  return mentions;
}

/** The country of `日本东京` or `Germany, Frankfurt`: it comes first, and no other is named. */
export function regionOfPlace(input: string): string | undefined {
  const text = input.trim();
  const [first, ...others] = mentionsIn(text, (name) => [regionNamed(name) ?? []].flat());
  if (!first?.isFirst || MISLEADING.test(text)) return undefined;
  const [country] = first.codes;
  return others.every(({ codes }) => codes[0] === country) ? country : undefined;
}
