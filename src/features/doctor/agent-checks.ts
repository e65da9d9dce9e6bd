import { FIELD, METADATA_PREFIX } from '../../core/conventions/catalogue';
import { daysUntil, formatDay } from '../../core/conventions/dates';
import { sentences } from '../../core/messages';
import { groupBy } from '../../core/values/collections';
import { ngkvCommand } from '../../core/values/shell';
import { agentName, nameFor } from '../../plan/names';
import { HIDDEN } from '../../server/snapshot';
import { type Agent, expiryOf, hasChosenName, nameOf } from '../fleet/agent';
import { monthlyCost } from '../fleet/costs';
import { offlineFilter } from '../fleet/filters';
import type { Finding } from './finding';
import { msg } from './messages';
import type { Survey } from './survey';

const BY_HAND = ['--name', 'NAME'];
const NAMELESS = ['--missing', 'name'];
const FROM_HOST = ['--name-from-host'];

function nameless({ snapshot, agents }: Survey): Finding[] {
  const found = agents.filter(
    (agent) =>
      agent.state !== 'unreported' &&
      !hasChosenName(agent) &&
      snapshot.get(agent.uuid, FIELD.name.key) !== HIDDEN,
  );
  const byHost = groupBy(found, ({ hostname }) => hostname);
  const taken = new Set(agents.map(nameOf));
  const hasOwnHost = ({ hostname = '' }: Agent): boolean =>
    byHost.get(hostname)?.length === 1 && !taken.has(hostname);
  return found.map((agent) => {
    const isBare = ![...agent.values.keys()].some((key) => key.startsWith(METADATA_PREFIX));
    return {
      severity: 'warning',
      namespace: agent.uuid,
      key: null,
      explanation: nameOf(agent) ? msg.placeholderName : isBare ? msg.noMetadata : msg.noName,
      fix: ngkvCommand('agent set', [agent.uuid], hasOwnHost(agent) ? FROM_HOST : BY_HAND),
      // `--name-from-host` skips agents that have the same host name.
      fixAll: hasOwnHost(agent)
        ? ngkvCommand('agent set', [], [...NAMELESS, ...FROM_HOST])
        : ngkvCommand('agent edit', [], NAMELESS),
    };
  });
}

function duplicateNames({ snapshot, agents }: Survey): Finding[] {
  const named = agents.filter((agent) => nameOf(agent) && agentName(snapshot, agent.uuid));
  const shared = [...groupBy(named, nameOf)].filter(([, group]) => group.length > 1);
  return shared.flatMap(([name = '', group]) =>
    group.map(({ uuid }) => ({
      severity: 'warning',
      namespace: uuid,
      key: FIELD.name.key,
      explanation: msg.duplicateName({ count: group.length, name }),
      fix: ngkvCommand('agent set', [uuid], BY_HAND),
    })),
  );
}

function offline({ snapshot, agents }: Survey): Finding[] {
  const now = snapshot.client.now();
  return agents.filter(offlineFilter('7d', now).matches).map((agent) => {
    const { uuid, lastSeen } = agent;
    const expiry = expiryOf(agent);
    const isPaid = (monthlyCost(agent) ?? 0) > 0 && daysUntil(expiry ?? now, now) >= 0;
    const name = nameFor(snapshot, uuid);
    const seen =
      lastSeen === undefined
        ? msg.noData({ name })
        : msg.offlineFor({ name, days: -daysUntil(lastSeen, now) });
    return {
      severity: 'warning',
      namespace: uuid,
      key: null,
      detail: isPaid && expiry ? sentences(seen, msg.rentalEnds({ day: formatDay(expiry) })) : seen,
      explanation: isPaid ? msg.retireAndCancel : msg.retireIfGone,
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
      explanation: msg.tokenSurvives,
      fix: ngkvCommand('token delete', [token.token_key]),
    }));
}

export function agentFindings(survey: Survey): Finding[] {
  return [
    ...nameless(survey),
    ...duplicateNames(survey),
    ...offline(survey),
    ...survivingTokens(survey),
  ];
}
