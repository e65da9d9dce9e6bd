import { costView } from '../../bills/cost-view';
import { byExpiry } from '../../bills/due-view';
import { ageInWords, exchangeFor } from '../../bills/exchange';
import { givenRates } from '../../bills/rate-option';
import { GRACE_DAYS, monthlySums, standingsOf } from '../../bills/totals';
import { FIELD } from '../../conventions/catalogue';
import { type Agent, labelOf } from '../../fleet/agent';
import { groupsBy } from '../../fleet/groups';
import { ratesIn } from '../../fleet/rates';
import type { Report } from '../../nodeget/machines';
import { noteNaming } from '../../values/text';
import type { Handler } from '../define';
import { selectAgents } from '../selecting';
import type * as commands from './cost';

const GROUPINGS = { tag: FIELD.tags, provider: FIELD.provider, region: FIELD.region };

function notCounted(why: string, agents: Agent[] = []): string[] {
  return noteNaming(`Not counted, ${why}`, agents.map(labelOf), 3);
}

export const cost: Handler<typeof commands.cost> = async (session, input) => {
  const { in: unit, by } = input;
  const given = givenRates(input.rate, unit);
  const reports: Report[] = session.showsRows ? [] : ['seen'];
  const selected = await selectAgents(session, input, { reports, withRates: Boolean(unit) });
  const { now, snapshot } = selected.fleet;
  const { counted = [], unpriced, lapsed, invalid, illegible } = standingsOf(selected);
  if (by) for (const { uuid } of counted) snapshot.need(uuid, GROUPINGS[by].key);

  const sums = monthlySums(counted);
  const exchange = unit ? exchangeFor(sums, unit, given, ratesIn(snapshot)) : undefined;
  const grouping = by && { title: by, groups: groupsBy(GROUPINGS[by], counted) };
  const overlaps = (grouping?.groups.flatMap(({ agents }) => agents).length ?? 0) > counted.length;
  return {
    ...costView({ now, sums, due: byExpiry(selected.agents, now), exchange, grouping }),
    notes: [
      ...(exchange?.stored ? [ageInWords(exchange.stored, now)] : []),
      ...(overlaps ? ['An agent counts under each of its tags, and once in the totals.'] : []),
      ...notCounted('for want of a price (ngkv agent list --missing price)', unpriced),
      ...notCounted(`${GRACE_DAYS} days or more overdue`, lapsed),
      ...notCounted('for an invalid price or cycle (see ngkv doctor)', invalid),
      ...notCounted('for metadata that this token may not read', illegible),
    ],
  };
};
