// Costs are amounts in several currencies, so they are never compared as bare numbers.

import { currencyCode, readPrice } from '../../core/conventions/money';
import { usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import { sentences } from '../../core/messages';
import { unique } from '../../core/values/collections';
import { byText, shellCommand } from '../../core/values/text';
import type { Agent } from './agent';
import { type AgentColumn, COST } from './columns';
import { currencyOf, monthlyCost, perMonth, tidy } from './costs';
import { type Condition, type Filter, whereFilter } from './filters';
import type { Fleet } from './fleet';
import { msg } from './messages';
import { ratesIn, storedRate, whereRatesAre } from './rates';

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

/** `cost>¥30` or `cost<$60/yr`, for these agents. A bare number needs them all in one currency. */
export function costFilter(
  condition: Condition,
  agents: Agent[],
  { snapshot, now }: Fleet,
): Filter {
  const { name, operator, wanted } = condition;
  const { price = Number.NaN, unit, cycle } = readPrice(wanted) ?? {};
  const codes = price === 0 ? [] : currenciesOf(agents);
  if (!unit && codes.length > 1) {
    throw usageError(
      msg.needsCurrency({ text: name + operator + wanted, codes }),
      msg.forExample({
        words: shellCommand('--where', `${name}${operator}${price || 5}${codes[0]}`),
      }),
    );
  }
  const rates = ratesIn(snapshot);
  const target = unit && currencyCode(unit);
  const rateOf = (code: string): number =>
    target && codes.includes(code) ? storedRate(rates, code, target) : 1;
  const missing = codes.filter((code) => Number.isNaN(rateOf(code)));
  if (target && missing.length > 0) {
    const without = shellCommand('--where', `currency!=${missing.join(',')}`);
    throw usageError(
      msg.cannotCompareCosts({ codes: missing, target }),
      sentences(msg.leaveOutWith({ option: without }), whereRatesAre(rates)),
    );
  }
  const bound = unit || cycle ? String(tidy(cycle ? perMonth(price, cycle) : price)) : wanted;
  return whereFilter(costsAt(rateOf), { name, operator, wanted: bound }, agents, now);
}

/** What to sort by: the free, then all that the stored rates convert, then each other currency. */
export function costOrder(agents: Agent[], fleet: Fleet): { by: AgentColumn[]; notes: Message[] } {
  const { perBase } = ratesIn(fleet.snapshot);
  const groupOf = (code: string): string | number => (perBase.has(code) ? 1 : code);
  const groups: AgentColumn = {
    ...COST,
    value: (agent, now) => COST.value(agent, now) && groupOf(currencyOf(agent)),
  };
  const codes = currenciesOf(agents);
  const apart = codes.length > 1 ? codes.filter((code) => !perBase.has(code)) : [];

  return {
    by: [groups, costsAt((code) => 1 / (perBase.get(code) ?? 1))],
    notes: apart.length > 0 ? [msg.sortedApart({ codes: apart })] : [],
  };
}
