// Costs are amounts in several currencies, so they are never compared as bare numbers.

import { currencyCode, readPrice } from '../../core/conventions/money';
import { usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import { common, sentences } from '../../core/messages';
import { unique } from '../../core/values/collections';
import { shellCommand } from '../../core/values/shell';
import { byText } from '../../core/values/text';
import type { Agent } from './agent';
import { type AgentColumn, COST } from './columns';
import { currencyOf, monthlyCost, perMonth, tidy } from './costs';
import { type Condition, type Filter, whereFilter } from './filters';
import type { Fleet } from './fleet';
import { msg } from './messages';
import { type Rate, rateNotes, ratesIn, ratesInto, sourcesOf, whereRatesAre } from './rates';

/** Nothing is the same in every currency, so only those that cost something count. */
function currenciesOf(agents: readonly Agent[]): string[] {
  return unique(agents.filter(monthlyCost).map(currencyOf)).sort(byText);
}

/** The column of costs, with each multiplied by its currency's rate. */
function costsAt(rateOf: (code: string) => number): AgentColumn {
  return {
    ...COST,
    value(agent, now) {
      const cost = COST.value(agent, now) as number | undefined;
      return cost && tidy(cost * rateOf(currencyOf(agent)));
    },
  };
}

/** The dashboard keeps its own rates fresh, so a comparison names its rates only if one is saved. */
function notesOn(rates: Map<string, Rate>, codes: string[], now: number): Message[] {
  const sources = sourcesOf(rates, codes);
  return sources.some(({ saved }) => saved) ? rateNotes(sources, now) : [];
}

/** `cost>¥30` or `cost<$60/yr`, for these agents. A bare number needs them all in one currency. */
export function costFilter(
  condition: Condition,
  agents: Agent[],
  { snapshot, now }: Fleet,
): Filter & { notes: Message[] } {
  const { name, operator, wanted } = condition;
  const { price = Number.NaN, unit, cycle } = readPrice(wanted) ?? {};
  const codes = price === 0 ? [] : currenciesOf(agents);
  if (!unit && codes.length > 1) {
    throw usageError(
      msg.needsCurrency({ text: name + operator + wanted, codes }),
      common.forExample({
        words: shellCommand('--where', `${name}${operator}${price || 5}${codes[0]}`),
      }),
    );
  }
  const stored = ratesIn(snapshot);
  const target = unit ? currencyCode(unit) : (codes[0] ?? '');
  const rates = ratesInto(stored, target);
  const missing = codes.filter((code) => !rates.has(code));
  if (missing[0] !== undefined) {
    const without = shellCommand('--where', `currency!=${missing.join(',')}`);
    throw usageError(
      msg.cannotCompareCosts({ codes: missing, target }),
      sentences(msg.leaveOutWith({ option: without }), whereRatesAre(stored, missing[0], target)),
    );
  }
  const bound = unit || cycle ? String(tidy(cycle ? perMonth(price, cycle) : price)) : wanted;
  const costs = costsAt((code) => rates.get(code)?.worth ?? 1);
  return {
    ...whereFilter(costs, { name, operator, wanted: bound }, agents, now),
    notes: notesOn(rates, codes, now),
  };
}

/** What to sort by: the free, then all that the stored rates convert, then each other currency. */
export function costOrder(agents: Agent[], fleet: Fleet): { by: AgentColumn[]; notes: Message[] } {
  const stored = ratesIn(fleet.snapshot);
  const codes = currenciesOf(agents);
  const reach = (rates: Map<string, Rate>): number =>
    codes.filter((code) => rates.has(code)).length;
  // The costs are compared in the currency that the most others convert to.
  const [rates = new Map<string, Rate>()] = codes
    .map((code) => ratesInto(stored, code))
    .filter(({ size }) => size > 1)
    .sort((a, b) => reach(b) - reach(a));
  const groupOf = (code: string): string | number => (rates.has(code) ? 1 : code);
  const groups: AgentColumn = {
    ...COST,
    value: (agent, now) => COST.value(agent, now) && groupOf(currencyOf(agent)),
  };
  const apart = codes.length > 1 ? codes.filter((code) => !rates.has(code)) : [];

  return {
    by: [groups, costsAt((code) => rates.get(code)?.worth ?? 1)],
    notes: [
      ...notesOn(rates, codes, fleet.now),
      ...(apart.length > 0 ? [msg.sortedApart({ codes: apart })] : []),
    ],
  };
}
