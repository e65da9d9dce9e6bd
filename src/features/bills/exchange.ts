import { DAY } from '../../core/conventions/durations';
import { currencyCode, currencySign } from '../../core/conventions/money';
import { usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import { sentences } from '../../core/messages';
import { shellCommand } from '../../core/values/text';
import { ago } from '../fleet/cells';
import { type StoredRates, storedRate, whereRatesAre } from '../fleet/rates';
import { msg } from './messages';
import type { Sum } from './sums';

export interface Conversion {
  unit: string;
  /** By currency code, the worth of one unit in the target currency. */
  rates: Map<string, number>;
  /** Present when any rate is the dashboard's. */
  stored?: StoredRates;
}

function missingRates(codes: string[], target: string, stored: StoredRates): Error {
  const options = shellCommand(...codes.flatMap((code) => ['--rate', `${code}=RATE`]));
  return usageError(
    msg.noRate({ codes, target }),
    sentences(msg.giveRates({ target, options }), whereRatesAre(stored)),
  );
}

/**
 * A rate for each of these sums. The given ones come first, and one that is missing is an error.
 */
export function exchangeFor(
  sums: readonly Sum[],
  unit: string,
  given: ReadonlyMap<string, number>,
  stored: StoredRates,
): Conversion {
  const target = currencyCode(unit);
  const codes = sums.map((sum) => currencyCode(sum.unit));
  const rateOf = (code: string): number => given.get(code) ?? storedRate(stored, code, target);
  const missing = codes.filter((code) => !Number.isFinite(rateOf(code)));
  if (missing.length > 0) throw missingRates(missing, target, stored);
  return {
    unit: currencySign(unit),
    rates: new Map(codes.map((code) => [code, rateOf(code)])),
    stored: codes.every((code) => given.has(code)) ? undefined : stored,
  };
}

/** The sums as one, in the target currency. */
export function converted(sums: readonly Sum[], { unit, rates }: Conversion): Sum {
  const total = { unit, amount: 0, agents: 0 };
  for (const sum of sums) {
    total.amount += sum.amount * (rates.get(currencyCode(sum.unit)) as number);
    total.agents += sum.agents;
  }
  return total;
}

/** How old the dashboard's rates are. It calls them stale after a day. */
export function ageInWords({ fetchedAt }: StoredRates, now: number): Message {
  if (fetchedAt === undefined) return sentences(msg.ratesUndated, msg.refreshRates);
  const isStale = now - fetchedAt > DAY;
  return sentences(msg.ratesFetched({ ago: ago(fetchedAt, now) }), isStale && msg.refreshRates);
}
