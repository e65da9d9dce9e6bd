import { FIELD, FIELDS, METADATA_PREFIX } from '../../core/conventions/catalogue';
import { readPeriod } from '../../core/conventions/cycles';
import { halfWidth } from '../../core/conventions/decimals';
import { type Price, readPrice } from '../../core/conventions/money';
import {
  PAYMENT_TITLES,
  PLACE_TITLES,
  PRICES_PER_CYCLE,
  SYNONYMS,
} from '../../core/conventions/titles';
import { usageError } from '../../core/errors';
import { inEnglish } from '../../core/language';
import { didYouMean } from '../../core/values/typos';
import { unifyLineEnds } from './csv';
import { msg } from './messages';

/** Columns that are no keys. Saved sheets have these titles, whatever the lists call them. */
export const UUID_COLUMN = 'uuid';
export const HOST_COLUMN = 'hostname';
export const BASELINE_COLUMN = 'ngkv_baseline';
/** What `--map` calls a column that is to be ignored. */
export const IGNORED = 'ignore';

/** What a column's title says. */
export interface Heading {
  key: string;
  /** Of two columns for one key, the lower is used: mapped, ngkv's own name, a synonym, a rate. */
  rank: number;
  /** For `Price (EUR/yr)`: the currency and the cycle of the prices that name none. */
  implied?: Omit<Price, 'price'>;
  /** For `周期（月）`: what its bare numbers count. */
  counts?: string;
  /** For `Location`: a cell that is no place is the user's own, and no mistake. */
  isLoose?: boolean;
}

/** The keys that `--map` gives to titles, by folded title. */
export type HeaderMap = ReadonlyMap<string, string>;

const LONGEST_TITLE = 100;
const OTHER_KEY = /^(metadata|private)_./s;

export function foldTitle(title: string): string {
  return halfWidth(title)
    .toLowerCase()
    .replace(/[\s_*:-]+/g, '');
}

function knownHeadings(): Map<string, Heading> {
  const known = new Map<string, Heading>();
  const add = (titles: string[], heading: Heading): void => {
    for (const title of titles) known.set(foldTitle(title), heading);
  };
  for (const [cycle, titles] of Object.entries(PRICES_PER_CYCLE)) {
    add(titles.split(','), { key: FIELD.price.key, rank: 3, implied: impliedBy(cycle) });
  }
  for (const [i, title] of PLACE_TITLES.split(',').entries()) {
    add([title], { key: FIELD.region.key, rank: 4 + i, isLoose: true });
  }
  for (const [i, title] of PAYMENT_TITLES.split(',').entries()) {
    add([title], { key: FIELD.expiry.key, rank: 4 + i });
  }
  for (const [name, titles] of Object.entries(SYNONYMS)) {
    const key = FIELDS.find((field) => field.name === name)?.key ?? name;
    add(titles.split(','), { key, rank: 2 });
  }
  for (const { name, flag, label, key } of FIELDS)
    add([name, flag, inEnglish(label), key], { key, rank: 1 });
  add(['tag'], { key: FIELD.tags.key, rank: 1 });
  for (const key of [UUID_COLUMN, HOST_COLUMN, BASELINE_COLUMN]) add([key], { key, rank: 1 });
  return known;
}

function impliedBy(words: string): Heading['implied'] {
  const { price, ...implied } = readPrice(`1 ${words}`) ?? {};
  return price === 1 ? implied : undefined;
}

const KNOWN = knownHeadings();

/** A title, and the unit that follows it in brackets or after a slash. */
function splitTitle(title: string): { base: string; unit?: string } {
  const [, base = title, bracketed, slashed] =
    /^([^([【/]+)(?:[([【](.*)[)\]】]|(\/.+))$/s.exec(halfWidth(title)) ?? [];
  return { base, unit: bracketed ?? slashed };
}

/** A unit changes what prices and cycles mean, so there it must be understood. */
function withUnit(heading: Heading, unit: string): Heading | undefined {
  if (heading.key === FIELD.cycle.key) {
    return readPeriod(`1 ${unit}`) && { ...heading, counts: unit };
  }
  if (heading.key !== FIELD.price.key) return unit.startsWith('/') ? undefined : heading;
  const implied = impliedBy(unit);
  return implied && { ...heading, implied: { ...heading.implied, ...implied } };
}

function otherKey(raw: string, held: string[]): string | undefined {
  const title = raw.trim();
  if (!/^(metadata[\s_]|private_)./is.test(title)) return undefined;
  const spelt = title.toLowerCase().replaceAll(' ', '_');
  return held.find((key) => key.toLowerCase() === spelt) ?? (OTHER_KEY.test(title) ? title : spelt);
}

/** What a title stands for; `undefined` for one that is the user's own. `held` are others' keys. */
export function headingOf(raw: string, map: HeaderMap, held: string[] = []): Heading | undefined {
  const title = raw.trim();
  const mapped = map.get(foldTitle(title));
  const exact = held.find((key) => unifyLineEnds(key) === raw);
  if (exact && !mapped) return { key: exact, rank: 1 };

  const { base, unit } = title.length > LONGEST_TITLE ? { base: '' } : splitTitle(title);
  const [whole, part] = [KNOWN.get(foldTitle(title)), KNOWN.get(foldTitle(base))];
  const known =
    whole ?? (part && unit ? withUnit({ ...part, rank: part.rank + 1 }, unit) : undefined);
  if (mapped) {
    const heading = { ...(known?.key === mapped && known), key: mapped, rank: 0, isLoose: false };
    return (unit && withUnit(heading, unit)) || heading;
  }
  const key = whole ? undefined : otherKey(raw, held);
  return key ? { key, rank: 1 } : known;
}

/** Any other key has a column only if one of the exported agents holds it. */
export function isInEveryExport(key: string): boolean {
  return key !== FIELD.noRenew.key && FIELDS.some((field) => field.key === key);
}

/** The titles that every export has had, from the first version on. */
const EXPORTED = [
  UUID_COLUMN,
  ...FIELDS.filter(({ key }) => key.startsWith(METADATA_PREFIX)).map(({ name }) => name),
];

/** Whether ngkv wrote the sheet, whatever was done to it since. */
export function isExportHeader(header: string[]): boolean {
  return header.includes(BASELINE_COLUMN) || EXPORTED.every((title) => header.includes(title));
}

/** How much a row looks like the header. It must have a column to match agents by. */
export function headerScore(cells: string[], map: HeaderMap): number {
  const keys = new Set(cells.flatMap((title) => headingOf(title, map)?.key ?? []));
  return [UUID_COLUMN, HOST_COLUMN, FIELD.name.key].some((key) => keys.has(key)) ? keys.size : 0;
}

/** The values of `--map HEADER=FIELD`. */
export function parseHeaderMap(pairs: string[] = []): HeaderMap {
  const map = new Map<string, string>();
  for (const pair of pairs) {
    const cut = pair.lastIndexOf('=');
    const [title, field] = [foldTitle(pair.slice(0, Math.max(0, cut))), pair.slice(cut + 1).trim()];
    if (title === '' || field === '') {
      throw usageError(msg.badMap({ pair }), msg.mapExample);
    }
    const key = field === IGNORED ? IGNORED : headingOf(field, new Map())?.key;
    if (key === undefined) {
      const names = [UUID_COLUMN, HOST_COLUMN, ...FIELDS.map(({ name }) => name), IGNORED];
      const hint = didYouMean(field, names) ?? msg.choices({ names });
      throw usageError(msg.noFieldToMap({ field }), hint);
    }
    if ((map.get(title) ?? key) !== key) {
      throw usageError(msg.mappedTwice({ title: pair.slice(0, cut) }));
    }
    map.set(title, key);
  }
  return map;
}
