import { attempt } from '../../core/errors';
import { type Cell, styled } from '../../core/view';
import { converted, exchangeFor } from '../../features/bills/exchange';
import { formatSum } from '../../features/bills/sums';
import { byBillStatus, monthlySums } from '../../features/bills/totals';
import { type Agent, isOnline } from '../../features/fleet/agent';
import { dueCell } from '../../features/fleet/cells';
import { ratesIn } from '../../features/fleet/rates';
import type { Selected } from '../../features/fleet/select';
import { msg } from './messages';

/** Sums up any part of a selection. What each agent adds is worked out once, and not at every key. */
export class Totals {
  private readonly counted: Set<Agent>;
  private readonly due = new Set<Agent>();
  private readonly silent = new Set<Agent>();
  private last?: { agents: Agent[]; cells: Cell[] };

  constructor(readonly selected: Selected) {
    const context = { now: selected.fleet.now, idLength: 8 };
    this.counted = new Set(byBillStatus(selected).counted);
    for (const agent of selected.agents) {
      if ((styled(dueCell(agent, context)).colour ?? 'dim') !== 'dim') this.due.add(agent);
      if (agent.state !== 'unreported' && isOnline(agent, context.now) === false)
        this.silent.add(agent);
    }
  }

  /** In the commonest currency where there are rates, and otherwise in each. */
  private cost(agents: Agent[]): Cell {
    const sums = monthlySums(agents.filter((agent) => this.counted.has(agent)));
    const [commonest, other] = sums.toSorted((a, b) => b.agents - a.agents);
    if (!commonest) return msg.noCost;
    const { snapshot } = this.selected.fleet;
    const exchange =
      other && attempt(() => exchangeFor(sums, commonest.unit, new Map(), ratesIn(snapshot)));
    return exchange
      ? msg.aboutPerMonth({ sum: formatSum(converted(sums, exchange)) })
      : msg.perMonth({ sums: sums.map(formatSum) });
  }

  /** The count, the monthly cost, and how many need attention. */
  of(agents: Agent[]): Cell[] {
    if (this.last?.agents === agents) return this.last.cells;
    const [due = 0, silent = 0] = [this.due, this.silent].map(
      (some) => agents.filter((agent) => some.has(agent)).length,
    );
    const count = msg.count({ count: agents.length, all: this.selected.agents.length });
    const cells: Cell[] = [{ text: count, colour: 'bold' }, this.cost(agents)];
    if (due > 0) cells.push({ text: msg.due({ count: due }), colour: 'yellow' });
    if (silent > 0) cells.push({ text: msg.offline({ count: silent }), colour: 'red' });
    this.last = { agents, cells };
    return cells;
  }
}
