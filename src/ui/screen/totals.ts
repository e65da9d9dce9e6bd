import { daysUntil } from '../../core/conventions/dates';
import { attempt } from '../../core/errors';
import { entryOf } from '../../core/values/collections';
import { type Cell, styled } from '../../core/view';
import { converted, exchangeFor } from '../../features/bills/exchange';
import { type Charge, formatSum, sumsOf } from '../../features/bills/sums';
import { byBillStatus } from '../../features/bills/totals';
import { type Agent, isOnline } from '../../features/fleet/agent';
import { dueCell } from '../../features/fleet/cells';
import { currencySignOf, monthlyCost } from '../../features/fleet/costs';
import { ratesIn } from '../../features/fleet/rates';
import type { Selected } from '../../features/fleet/select';
import { msg } from './messages';

/** What one agent adds to the totals. */
interface Share {
  sign?: string;
  amount: number;
  isDue: boolean;
}

/** Sums up any part of a selection. */
export class Totals {
  /** By an agent's values, which stay the same object until they are read again. */
  private readonly shares: WeakMap<Agent['values'], Share>;
  private readonly day: number;
  private last?: { agents: Agent[]; cells: Cell[] };

  /** Each share is worked out once a day, and not at every key or refresh. */
  constructor(
    private readonly selected: Selected,
    earlier?: Totals,
  ) {
    const context = { now: selected.fleet.now, idLength: 8 };
    this.day = daysUntil(0, context.now);
    this.shares = earlier?.day === this.day ? earlier.shares : new WeakMap();
    const agents = selected.agents.filter(({ values }) => !this.shares.has(values));
    const counted = new Set(byBillStatus({ ...selected, agents }).counted);
    for (const agent of agents) {
      this.shares.set(agent.values, {
        sign: counted.has(agent) ? currencySignOf(agent) : undefined,
        amount: monthlyCost(agent) ?? 0,
        isDue: (styled(dueCell(agent, context)).colour ?? 'dim') !== 'dim',
      });
    }
  }

  /** In the commonest currency where there are rates, and otherwise in each. */
  private cost(bySign: Map<string, Charge & { count: number }>): Cell {
    const sums = sumsOf([...bySign.values()]);
    const [commonest] = [...bySign].sort(([, a], [, b]) => b.count - a.count);
    if (!commonest) return msg.noCost;
    const { snapshot } = this.selected.fleet;
    const exchange =
      sums.length > 1 &&
      attempt(() => exchangeFor(sums, commonest[0], new Map(), ratesIn(snapshot)));
    return exchange
      ? msg.aboutPerMonth({ sum: formatSum(converted(sums, exchange)) })
      : msg.perMonth({ sums: sums.map(formatSum) });
  }

  /** The count, the monthly cost, and how many need attention. */
  of(agents: Agent[]): Cell[] {
    if (this.last?.agents === agents) return this.last.cells;
    const bySign = new Map<string, Charge & { count: number }>();
    let [due, silent] = [0, 0];
    for (const agent of agents) {
      const { sign, amount, isDue } = this.shares.get(agent.values) as Share;
      due += Number(isDue);
      silent += Number(
        agent.state !== 'unreported' && isOnline(agent, this.selected.fleet.now) === false,
      );
      if (sign === undefined) continue;
      const charge = entryOf(bySign, sign, () => ({ agent, amount: 0, count: 0 }));
      charge.amount += amount;
      charge.count++;
    }
    const count = msg.count({ count: agents.length, all: this.selected.agents.length });
    const cells: Cell[] = [{ text: count, colour: 'bold' }, this.cost(bySign)];
    if (due > 0) cells.push({ text: msg.due({ count: due }), colour: 'yellow' });
    if (silent > 0) cells.push({ text: msg.offline({ count: silent }), colour: 'red' });
    this.last = { agents, cells };
    return cells;
  }
}
