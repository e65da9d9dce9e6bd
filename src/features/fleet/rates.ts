import { GLOBAL } from '../../core/conventions/namespaces';
import type { Message } from '../../core/language';
import { isNumeric, isObject, type JsonObject } from '../../core/values/json';
import { HIDDEN, type Snapshot } from '../../server/snapshot';
import { msg } from './messages';

const RATES_KEY = 'cost_fx_cache_v1';

/** The exchange rates that the dashboard's cost page last fetched. */
export interface StoredRates {
  /** By currency code, the units that one of the base currency buys. */
  perBase: Map<string, number>;
  fetchedAt?: number;
  isHidden: boolean;
}

export function loadRates(snapshot: Snapshot): Promise<void> {
  return snapshot.loadWhatCanBe([{ namespace: GLOBAL, prefix: RATES_KEY, isExact: true }]);
}

/** The rates that `loadRates` has read. */
export function ratesIn(snapshot: Snapshot): StoredRates {
  const seen = snapshot.get(GLOBAL, RATES_KEY);
  const { base, rates, fetched_at }: JsonObject = isObject(seen) ? seen : {};
  const perBase = new Map<string, number>(typeof base === 'string' ? [[base, 1]] : []);
  for (const [code, rate] of Object.entries(isObject(rates) ? rates : {}))
    if (isNumeric(rate) && rate > 0) perBase.set(code, Number(rate));
  const fetchedAt = typeof fetched_at === 'string' ? Date.parse(fetched_at) : undefined;
  return { perBase, fetchedAt: fetchedAt || undefined, isHidden: seen === HIDDEN };
}

/** What one unit of a currency is worth in another; NaN when that is not known. */
export function storedRate({ perBase }: StoredRates, from: string, to: string): number {
  return from === to ? 1 : (perBase.get(to) ?? Number.NaN) / (perBase.get(from) ?? Number.NaN);
}

/** For the hint of an error about a missing rate. */
export function whereRatesAre({ isHidden }: StoredRates): Message {
  return isHidden ? msg.ratesDenied({ path: `${GLOBAL}/${RATES_KEY}` }) : msg.whereRatesAre;
}
