import { iso31661Alpha2ToAlpha3 as ALPHA_3 } from 'iso-3166/1-a2-to-1-a3.js';

export interface Region {
  code: string;
  /** The everyday English name, such as `South Korea`. */
  name: string;
}

export const REGION_CODES: readonly string[] = Object.keys(ALPHA_3).sort();

/** Loading the names takes longer than most commands do, so only searches and suggestions call this. */
export function regions(): Region[] {
  const names = new Intl.DisplayNames('en', { type: 'region' });
  return REGION_CODES.map((code) => ({ code, name: names.of(code) ?? code }));
}

function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').trim().toUpperCase();
}

/** The locale data knows what stands for `UK` and other codes that are not assigned. */
function currentCode(code: string): string | undefined {
  return /^[A-Z]{2}$/.test(code) ? new Intl.Locale(`und-${code}`).region : undefined;
}

/** Regions that `term` may mean, best first: by code, by a retired or three-letter code, then by name. */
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

/** The region that an invalid code was likely meant to be. Two letters are too few to search names by. */
export function likelyRegion(text: string): Region | undefined {
  const wanted = fold(text);
  if (wanted.length > 2) return searchRegions(wanted)[0];
  return regions().find(({ code }) => code === currentCode(wanted));
}
