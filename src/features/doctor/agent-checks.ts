import { FIELD, METADATA_PREFIX } from '../../core/conventions/catalogue';
import { daysUntil, formatDay, relativeDay } from '../../core/conventions/dates';
import { groupBy } from '../../core/values/collections';
import { ngkvCommand, quote } from '../../core/values/text';
import { agentName } from '../../plan/names';
import { HIDDEN } from '../../server/snapshot';
import { type Agent, expiryOf, labelOf, nameOf } from '../fleet/agent';
import { monthlyCost } from '../fleet/costs';
import { offlineFilter } from '../fleet/filters';
import type { Finding } from './finding';
import type { Survey } from './survey';

const BY_HAND = ['--name', 'NAME'];
const NAMELESS = ['--missing', 'name'];
const FROM_HOST = ['--name-from-host'];

function nameless({ snapshot, agents }: Survey): Finding[] {
  const byLabel = groupBy(agents, labelOf);
  const hasOwnHost = ({ hostname = '' }: Agent): boolean => byLabel.get(hostname)?.length === 1;
  const found = agents.filter(
    (agent) =>
      agent.state !== 'unreported' &&
      nameOf(agent) === undefined &&
      snapshot.get(agent.uuid, FIELD.name.key) !== HIDDEN,
  );
  return found.map((agent) => {
    const isBare = ![...agent.values.keys()].some((key) => key.startsWith(METADATA_PREFIX));
    return {
      severity: 'warning',
      namespace: agent.uuid,
      key: null,
      gist: `This agent has no ${isBare ? 'metadata' : 'name'}, so status pages cannot name it.`,
      fix: ngkvCommand('agent set', [agent.uuid], hasOwnHost(agent) ? FROM_HOST : BY_HAND),
      // Naming from hosts passes over the agents that would share a name.
      fixAll: hasOwnHost(agent)
        ? ngkvCommand('agent set', [], [...NAMELESS, ...FROM_HOST])
        : ngkvCommand('agent edit', [], NAMELESS),
    };
  });
}

function twins({ snapshot, agents }: Survey): Finding[] {
  const named = agents.filter((agent) => nameOf(agent) && agentName(snapshot, agent.uuid));
  const shared = [...groupBy(named, nameOf)].filter(([, group]) => group.length > 1);
  return shared.flatMap(([name = '', group]) =>
    group.map(({ uuid }) => ({
      severity: 'warning',
      namespace: uuid,
      key: FIELD.name.key,
      gist: `${group.length} agents have the duplicate name ${quote(name)}, so it selects none of them.`,
      fix: ngkvCommand('agent set', [uuid], BY_HAND),
    })),
  );
}

function silent({ snapshot, agents }: Survey): Finding[] {
  const now = snapshot.client.now();
  return agents.filter(offlineFilter('7d', now).matches).map((agent) => {
    const { uuid, lastSeen } = agent;
    const expiry = expiryOf(agent);
    const isPaid = (monthlyCost(agent) ?? 0) > 0 && daysUntil(expiry ?? now, now) >= 0;
    const seen =
      lastSeen === undefined
        ? 'No summary of it is left.'
        : `It was last seen ${relativeDay(lastSeen, now)}.`;
    return {
      severity: 'warning',
      namespace: uuid,
      key: null,
      detail: isPaid && expiry ? `${seen} Its rental ends on ${formatDay(expiry)}.` : seen,
      gist: isPaid
        ? 'This agent is silent, and still paid for. If it is gone for good, cancel its rental too.'
        : 'This agent is silent. The fix is for one that is gone for good.',
      fix: ngkvCommand('agent retire', [uuid]),
    };
  });
}

function survivingTokens({ roster, ownTokens }: Survey): Finding[] {
  return ownTokens
    .filter(({ owner }) => roster.states.get(owner) === 'deleted')
    .map(({ owner, token }) => ({
      severity: 'warning',
      namespace: owner,
      key: null,
      gist: 'This agent was deleted, but its own token still works. One report would bring it back.',
      fix: ngkvCommand('token delete', [token.token_key]),
    }));
}

export function agentFindings(survey: Survey): Finding[] {
  return [...nameless(survey), ...twins(survey), ...silent(survey), ...survivingTokens(survey)];
}
