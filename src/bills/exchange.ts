import { DAY } from '../conventions/durations';
import { currencyCode, currencySign } from '../conventions/money';
import { GLOBAL } from '../conventions/namespaces';
import { usageError } from '../errors';
import { ago } from '../fleet/cells';
import { HIDDEN, type Snapshot } from '../nodeget/snapshot';
import { isNumeric, isObject, type JsonObject } from '../values/json';
import { shellCommand } from '../values/text';
import type { Sum } from './sums';

const RATES_KEY = 'cost_fx_cache_v1';

/** What the dashboard's cost page last fetched. */
export interface StoredRates {
  /** By currency code, the units that one of the base currency buys. */
  perBase: Map<string, number>;
  fetchedAt?: number;
  isHidden: boolean;
}

export interface Exchange {
  unit: string;
  /** By currency code, the worth of one unit in the target currency. */
  rates: Map<string, number>;
  /** Present when any rate is the dashboard's. */
  stored?: StoredRates;
}

export async function loadRates(snapshot: Snapshot): Promise<StoredRates> {
  await snapshot.loadWhatCanBe([{ namespace: GLOBAL, prefix: RATES_KEY, isExact: true }]);
  const seen = snapshot.get(GLOBAL, RATES_KEY);
  const { base, rates, fetched_at }: JsonObject = isObject(seen) ? seen : {};
  const perBase = new Map<string, number>(typeof base === 'string' ? [[base, 1]] : []);
  for (const [code, rate] of Object.entries(isObject(rates) ? rates : {}))
    if (isNumeric(rate) && rate > 0) perBase.set(code, Number(rate));
  const fetchedAt = typeof fetched_at === 'string' ? Date.parse(fetched_at) : undefined;
  return { perBase, fetchedAt: fetchedAt || undefined, isHidden: seen === HIDDEN };
}

function missingRates(codes: string[], target: string, { isHidden }: StoredRates): Error {
  const flags = shellCommand(...codes.flatMap((code) => ['--rate', `${code}=RATE`]));
  const why = isHidden
    ? `This token may not read the dashboard's rates in ${GLOBAL}/${RATES_KEY}.`
    : 'The dashboard stores rates for USD, EUR, GBP and CNY when its cost page is opened.';
  return usageError(
    `There is no rate from ${codes.join(', ')} to ${target}.`,
    `Say what one unit is worth in ${target}: ${flags}. ${why}`,
  );
}

/** A rate for each of these sums. The given ones come first, and one that is missing is an error. */
export function exchangeFor(
  sums: readonly Sum[],
  unit: string,
  given: ReadonlyMap<string, number>,
  stored: StoredRates,
): Exchange {
  const target = currencyCode(unit);
  const codes = sums.map((sum) => currencyCode(sum.unit));
  const perBase = (code: string): number => stored.perBase.get(code) ?? Number.NaN;
  const rateOf = (code: string): number => given.get(code) ?? perBase(target) / perBase(code);
  const missing = codes.filter((code) => !Number.isFinite(rateOf(code)));
  if (missing.length > 0) throw missingRates(missing, target, stored);
  return {
    unit: currencySign(unit),
    rates: new Map(codes.map((code) => [code, rateOf(code)])),
    stored: codes.every((code) => given.has(code)) ? undefined : stored,
  };
}

/** The sums as one, in the target currency. */
export function converted(sums: readonly Sum[], { unit, rates }: Exchange): Sum {
  const total = { unit, amount: 0, agents: 0 };
  for (const sum of sums) {
    total.amount += sum.amount * (rates.get(currencyCode(sum.unit)) as number);
    total.agents += sum.agents;
  }
  return total;
}

/** How old the dashboard's rates are. It calls them stale after a day. */
export function ageInWords({ fetchedAt }: StoredRates, now: number): string {
  const age = fetchedAt === undefined ? 'at an unknown time' : ago(fetchedAt, now);
  const isFresh = fetchedAt !== undefined && now - fetchedAt <= DAY;
  return `The dashboard fetched its rates ${age}.${isFresh ? '' : ' Its cost page renews them.'}`;
}
