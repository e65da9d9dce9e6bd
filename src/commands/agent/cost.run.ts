import { costView } from '../../bills/cost-view';
import { byExpiry } from '../../bills/due-view';
import { ageInWords, exchangeFor, loadRates } from '../../bills/exchange';
import { givenRates } from '../../bills/rate-option';
import { GRACE_DAYS, monthlySums, standingsOf } from '../../bills/totals';
import { FIELD } from '../../conventions/catalogue';
import { usageError } from '../../errors';
import { type Agent, labelOf } from '../../fleet/agent';
import { groupsBy } from '../../fleet/groups';
import { someOf } from '../../values/text';
import type { Handler } from '../define';
import { selectAgents } from '../selecting';
import type * as commands from './cost';

const GROUPINGS = { tag: FIELD.tags, provider: FIELD.provider, region: FIELD.region };

function notCounted(why: string, agents: Agent[] = []): string[] {
  return agents.length > 0 ? [`Not counted, ${why}: ${someOf(agents.map(labelOf), 3)}`] : [];
}

export const cost: Handler<typeof commands.cost> = async (session, input) => {
  const { in: unit = '', by, rate = [] } = input;
  if (rate.length > 0 && !unit)
    throw usageError('--rate needs the currency to convert to.', 'Add one, such as --in CNY.');
  const given = givenRates(rate, unit);
  const [selected, stored] = await Promise.all([
    selectAgents(session, input, { reports: ['seen'] }),
    unit ? session.glance().then(loadRates) : undefined,
  ]);
  const { now, snapshot } = selected.fleet;
  const { counted = [], lapsed, invalid, illegible } = standingsOf(selected);
  if (by) for (const { uuid } of counted) snapshot.need(uuid, GROUPINGS[by].key);

  const sums = monthlySums(counted);
  const exchange = stored && exchangeFor(sums, unit, given, stored);
  const grouping = by && { title: by, groups: groupsBy(GROUPINGS[by], counted) };
  const overlaps = (grouping?.groups.flatMap(({ agents }) => agents).length ?? 0) > counted.length;
  return {
    ...costView({ now, sums, due: byExpiry(selected.agents, now), exchange, grouping }),
    notes: [
      ...(exchange?.stored ? [ageInWords(exchange.stored, now)] : []),
      ...(overlaps ? ['An agent counts under each of its tags, and once in the totals.'] : []),
      ...notCounted(`${GRACE_DAYS} days or more overdue`, lapsed),
      ...notCounted('for an invalid price or cycle (see ngkv doctor)', invalid),
      ...notCounted('for metadata that this token may not read', illegible),
    ],
  };
};
