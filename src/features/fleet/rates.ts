import { DAY } from '../../core/conventions/durations';
import { GLOBAL } from '../../core/conventions/namespaces';
import type { Message } from '../../core/language';
import { sentences } from '../../core/messages';
import { unique } from '../../core/values/collections';
import { isNumeric, isObject, type JsonObject } from '../../core/values/json';
import { ngkvCommand } from '../../core/values/shell';
import type { Seen } from '../../server/namespace-cache';
import { HIDDEN, type Snapshot } from '../../server/snapshot';
import { readSettings } from '../../state/local/settings';
import { ago } from './cells';
import { msg } from './rates.messages';

const RATES_KEY = 'cost_fx_cache_v1';

/** Rates of one date: one that the user saved, or all that the dashboard's cost page last fetched. */
export interface RateSource {
  /** By currency code, the units that one of the base currency buys. */
  perBase: Map<string, number>;
  /** When it was saved or fetched, if that is known. */
  time?: number;
  /** One `from` is worth `rate` of `to`. It is absent for the dashboard's rates. */
  saved?: { from: string; to: string; rate: number };
}

export interface StoredRates {
  /** Newest first. */
  sources: RateSource[];
  /** The token may not read the dashboard's. */
  isHidden: boolean;
}

/** What one unit of a currency is worth in another, and the rates that this rests on. */
export interface Rate {
  worth: number;
  sources: RateSource[];
}

export function loadRates(snapshot: Snapshot): Promise<void> {
  return snapshot.loadWhatCanBe([{ namespace: GLOBAL, prefix: RATES_KEY, isExact: true }]);
}

function dashboardRates(seen: Seen): RateSource {
  const { base, rates, fetched_at }: JsonObject = isObject(seen) ? seen : {};
  const perBase = new Map<string, number>(typeof base === 'string' ? [[base, 1]] : []);
  for (const [code, rate] of Object.entries(isObject(rates) ? rates : {}))
    if (isNumeric(rate) && rate > 0) perBase.set(code, Number(rate));
  const time = typeof fetched_at === 'string' ? Date.parse(fetched_at) : undefined;
  return { perBase, time: time || undefined };
}

/** The saved rates, and the dashboard's that `loadRates` has read. */
export function ratesIn(snapshot: Snapshot): StoredRates {
  const seen = snapshot.get(GLOBAL, RATES_KEY);
  const { rates = {} } = readSettings(snapshot.client.connection.surroundings);
  const saved = Object.entries(rates).map(
    ([from, { rate, currency: to, saved_at }]): RateSource => ({
      perBase: new Map([
        [from, 1],
        [to, rate],
      ]),
      time: Date.parse(saved_at),
      saved: { from, to, rate },
    }),
  );
  const sources = [...saved, dashboardRates(seen)].sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
  return { sources, isHidden: seen === HIDDEN };
}

/** The rate of every currency that these sources lead from to the target, in the fewest steps. */
function shortestRoutes(sources: RateSource[], target: string): Map<string, Rate> {
  const found = new Map<string, Rate>([[target, { worth: 1, sources: [] }]]);
  // The loop also visits the entries that it adds.
  for (const [known, rate] of found) {
    for (const source of sources) {
      const units = source.perBase.get(known);
      if (units === undefined) continue;
      for (const [code, own] of source.perBase) {
        if (found.has(code)) continue;
        found.set(code, { worth: rate.worth * (units / own), sources: [source, ...rate.sources] });
      }
    }
  }
  return found;
}

/**
 * By currency code, the rates into the target. One may go through other currencies, and an older
 * source is used only for a currency that the newer ones do not reach.
 */
export function ratesInto({ sources }: StoredRates, target: string): Map<string, Rate> {
  const newestLast = sources
    .map((_, i) => shortestRoutes(sources.slice(0, i + 1), target))
    .reverse();
  return new Map(newestLast.flatMap((routes) => [...routes]));
}

/** The sources that the rates of these currencies rest on. */
export function sourcesOf(rates: Map<string, Rate>, codes: string[]): RateSource[] {
  return unique(codes.flatMap((code) => rates.get(code)?.sources ?? []));
}

function sourceInWords({ saved, time }: RateSource, now: number): Message {
  if (time === undefined) return sentences(msg.undated, msg.refresh);
  if (saved) return msg.saved({ ...saved, ago: ago(time, now) });
  // The dashboard calls its rates stale after a day.
  return sentences(msg.fetched({ ago: ago(time, now) }), now - time > DAY && msg.refresh);
}

/** Which rates were used, and how old they are. */
export function rateNotes(sources: RateSource[], now: number): Message[] {
  return sources.map((source) => sourceInWords(source, now));
}

/** For the hint of an error about a missing rate. */
export function whereRatesAre({ isHidden }: StoredRates, code: string, target: string): Message {
  return sentences(
    isHidden ? msg.denied({ path: `${GLOBAL}/${RATES_KEY}` }) : msg.onDashboard,
    msg.howToSave({ command: ngkvCommand('config set', [`rate.${code}`, `RATE${target}`]) }),
  );
}
