import { FIELD } from '../../core/conventions/catalogue';
import type { Message } from '../../core/language';
import { costView } from '../../features/bills/cost-view';
import { byExpiry } from '../../features/bills/due-view';
import { exchangeFor } from '../../features/bills/exchange';
import { msg } from '../../features/bills/messages';
import { givenRates } from '../../features/bills/rate-option';
import { byBillStatus, GRACE_DAYS, monthlySums } from '../../features/bills/totals';
import { type Agent, isLetGo, labelOf } from '../../features/fleet/agent';
import { groupsBy } from '../../features/fleet/groups';
import { rateNotes, ratesIn } from '../../features/fleet/rates';
import type { Report } from '../../server/machines';
import type { Handler } from '../define';
import { selectAgents } from '../selecting';
import type * as commands from './cost';

const GROUPINGS = { tag: FIELD.tags, provider: FIELD.provider, region: FIELD.region };

function notCounted(agents: Agent[] | undefined, why: typeof msg.unpriced): Message[] {
  return agents ? [why({ names: agents.map(labelOf) })] : [];
}

export const cost: Handler<typeof commands.cost> = async (session, input) => {
  const { in: unit, by } = input;
  const given = givenRates(input.rate, unit);
  const reports: Report[] = session.showsRows ? [] : ['seen'];
  const selected = await selectAgents(session, input, { reports, withRates: Boolean(unit) });
  const { now, snapshot } = selected.fleet;
  const {
    counted = [],
    free = [],
    unpriced,
    lapsed,
    ended,
    invalid,
    unreadable,
  } = byBillStatus(selected);
  if (by) for (const { uuid } of counted) snapshot.need(uuid, GROUPINGS[by].key);

  const atZero = free.filter(({ values }) => values.get(FIELD.price.key) === 0).length;
  const ending = counted.filter(isLetGo).map(labelOf);
  const sums = monthlySums(counted);
  const exchange = unit ? exchangeFor(sums, unit, given, ratesIn(snapshot)) : undefined;
  const grouping = by && { by, groups: groupsBy(GROUPINGS[by], counted) };
  const overlaps = (grouping?.groups.flatMap(({ agents }) => agents).length ?? 0) > counted.length;
  return {
    ...costView({ now, sums, due: byExpiry(selected.agents, now), exchange, grouping }),
    notes: [
      ...rateNotes(exchange?.sources ?? [], now),
      ...(overlaps ? [msg.countedPerTag] : []),
      ...(ending.length > 0 ? [msg.ending({ names: ending })] : []),
      ...(atZero > 0 ? [msg.priceZero({ count: atZero })] : []),
      ...notCounted(unpriced, msg.unpriced),
      ...notCounted(lapsed, ({ names }) => msg.lapsed({ names, days: GRACE_DAYS })),
      ...notCounted(ended, msg.ended),
      ...notCounted(invalid, msg.invalid),
      ...notCounted(unreadable, msg.unreadable),
    ],
  };
};
