import { msg as conventions } from '../../core/conventions/messages';
import { readRegion } from '../../core/conventions/places';
import { REGION_CODES, searchRegions } from '../../core/conventions/regions';
import type { Words } from '../../core/language';
import { unique } from '../../core/values/collections';
import type { Choice } from '../terminal/choices';

/** Searches the regions by code, flag, city, or part of a name in English or Chinese. */
export function regionChoices(term: string, words: Words): Choice<string>[] {
  const chinese = (/\p{Script=Han}/u.test(term) ? ['zh-Hans', 'zh-Hant'] : []).map(
    (locale) => new Intl.DisplayNames(locale, { type: 'region' }),
  );
  const codes = [
    // Two letters are a code, and looking them up as a name would only load every name.
    ...(/^[a-z]{0,2}$/i.test(term) ? [] : [readRegion(term) ?? '']),
    ...searchRegions(term).map(({ code }) => code),
    ...REGION_CODES.filter((code) => chinese.some((names) => names.of(code)?.includes(term))),
  ];
  return unique(codes.filter((code) => REGION_CODES.includes(code))).map((code) => ({
    name: unique([code, words(conventions.regionName({ code })), chinese[0]?.of(code)])
      .join(' ')
      .trim(),
    value: code,
  }));
}
