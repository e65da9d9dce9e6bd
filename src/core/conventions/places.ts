// A region as people name it in a flag, the form or a sheet. The catalogue does not import this
// file, so that only the commands that read typed fields carry the tables of cities.

import { usageError } from '../errors';
import { entryOf } from '../values/collections';
import { CITIES, INITIALS, NAMESAKES, SHORT_NAMES } from './cities';
import { halfWidth } from './decimals';
import { mentionsIn, nameKey, REGION_CODES, regionNamed } from './regions';
import { msg } from './typing.messages';
import { regionText, region as regionType } from './value-types';

let codesByPlace: Map<string, string[]> | undefined;

function loadPlaces(): Map<string, string[]> {
  const places = new Map(REGION_CODES.map((code) => [code, [code]]));
  for (const table of [SHORT_NAMES, CITIES, NAMESAKES]) {
    for (const [code, names] of Object.entries(table)) {
      for (const name of names.split(',')) entryOf(places, nameKey(name), () => []).push(code);
    }
  }
  return places;
}

/** The countries that have a place of this name, the likeliest first. */
function countriesWith(name: string): string[] {
  codesByPlace ??= loadPlaces();
  const country = regionNamed(name);
  const others = /[\d\p{Regional_Indicator}]/u.test(name)
    ? []
    : (codesByPlace.get(nameKey(name)) ?? []);
  return country ? [country, ...others] : others;
}

/** Two letters may be a country, a state or just a word, so they only confirm another name. */
function isInitials(name: string): boolean {
  return /^(?!US|UK)[A-Z]{2}$/.test(nameKey(name));
}

/** The one country that all the places in a text are in. A place must start it or end it. */
function countryOf(text: string): string | undefined {
  const mentions = mentionsIn(text, countriesWith);
  const names = mentions.filter(({ name }) => !isInitials(name));
  const [first] = names;
  const codes = (first?.codes ?? []).filter((code) =>
    mentions.every(({ codes }) => codes.includes(code)),
  );
  if (first && mentions[0]?.isFirst && !/^Georgia$/i.test(first.name)) return codes[0];
  // `Smalltown, Germany` and `阿里云 东京` end in a part that is a name and nothing else.
  const last = text.split(/[,(]| - |[\s-](?=\p{Script=Han})/u).at(-1) ?? '';
  const endsInName = nameKey(last) === nameKey(names.at(-1)?.name ?? '');
  return endsInName && codes.length === 1 ? codes[0] : undefined;
}

/** The region of `JP`, `UK`, `日本`, `东京`, `Frankfurt, Germany` or `San Jose, CA`. */
export function readRegion(text: string): string | undefined {
  const code = regionType.read(text) as string;
  return regionType.isValid(code) ? code : countryOf(halfWidth(text).trim());
}

/** Throws at a code such as `LA`, which in a person's own list is more often a city, unless it is `held`. */
export function assertNoInitials(text: string, held: string): void {
  const code = halfWidth(text).trim().toUpperCase();
  const [place, region = ''] = INITIALS[code] ?? [];
  if (!place || code === held) return;
  const country = regionText(code);
  throw usageError(
    msg.placeOrCountry({ text, code, place, country }),
    msg.writePlaceOrCountry({ region, country }),
  );
}
