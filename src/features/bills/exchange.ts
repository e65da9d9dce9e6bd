import { currencyCode, currencySign } from '../../core/conventions/money';
import { usageError } from '../../core/errors';
import { sentences } from '../../core/messages';
import { shellCommand } from '../../core/values/shell';
import {
  type RateSource,
  ratesInto,
  type StoredRates,
  sourcesOf,
  whereRatesAre,
} from '../fleet/rates';
import { msg } from './messages';
import type { Sum } from './sums';

export interface Conversion {
  unit: string;
  /** By currency code, the worth of one unit in the target currency. */
  rates: Map<string, number>;
  /** The saved rates and the dashboard's, as far as they were used. */
  sources: RateSource[];
}

function missingRates(codes: string[], target: string, stored: StoredRates): Error {
  const options = shellCommand(...codes.flatMap((code) => ['--rate', `${code}=RATE`]));
  return usageError(
    msg.noRate({ codes, target }),
    sentences(
      msg.giveRates({ target, options }),
      whereRatesAre(stored, codes[0] as string, target),
    ),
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
  const known = ratesInto(stored, target);
  const rateOf = (code: string): number => given.get(code) ?? known.get(code)?.worth ?? Number.NaN;
  const missing = codes.filter((code) => !Number.isFinite(rateOf(code)));
  if (missing.length > 0) throw missingRates(missing, target, stored);
  return {
    unit: currencySign(unit),
    rates: new Map(codes.map((code) => [code, rateOf(code)])),
    sources: sourcesOf(
      known,
      codes.filter((code) => !given.has(code)),
    ),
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
