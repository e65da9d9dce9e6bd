import { writeProblem } from '../../core/conventions/checks';
import { isMiscasedUuid } from '../../core/conventions/namespaces';
import type { Message } from '../../core/language';
import { sentences } from '../../core/messages';
import { sameValue } from '../../core/values/json';
import { inSequence, ngkvCommand } from '../../core/values/shell';
import type { Snapshot } from '../../server/snapshot';
import type { AgentState } from '../fleet/roster';
import { contentOf, keysInTheWay } from '../keys/transfer';
import { type Finding, freeName } from './finding';
import { msg } from './messages';
import { withoutSecret } from './secret-names';
import type { Survey } from './survey';

const ORPHANS: Partial<Record<AgentState, Message>> = {
  deleted: msg.ofDeletedAgent,
  inactive: msg.ofInactiveAgent,
};

/** The agent's own values are the live ones, so only valid keys that it lacks are brought over. */
function miscased(snapshot: Snapshot, namespace: string): Finding {
  const lower = namespace.toLowerCase();
  const differing = contentOf(snapshot, namespace).filter(
    ([key, value]) => !sameValue(value, snapshot.exact(lower, key)),
  );
  const brought = differing.flatMap(([key, value]) =>
    snapshot.values(lower).has(key) || writeProblem(lower, key, { value }) ? [] : key,
  );
  const left = differing.flatMap(([key]) => (brought.includes(key) ? [] : key));
  const create = snapshot.exists(lower) ? [] : ['--create-ns'];
  const keyByKey = [
    ...brought.map((key) => ngkvCommand('key copy', [namespace, key, lower], create)),
    ngkvCommand('ns delete', [namespace]),
  ];
  // If the token cannot read every key, a rename refuses to run, but a delete would lose them.
  const isClear = left.length === 0 && keysInTheWay(snapshot, namespace, lower).length === 0;
  const renames = isClear || !snapshot.isComplete(namespace);
  const dropped = !renames && left.length > 0 && msg.fixDrops({ keys: left });
  return {
    severity: 'error',
    namespace,
    key: null,
    detail: sentences(msg.belongIn({ namespace: lower }), dropped),
    explanation: msg.upperCaseUuid,
    fix: renames ? ngkvCommand('ns rename', [namespace, lower]) : inSequence(keyByKey),
  };
}

function badlyNamed(snapshot: Snapshot, namespace: string): Finding {
  const { secrets } = snapshot.client;
  const isFree = (name: string): boolean => !snapshot.exists(name);
  const about = { namespace, key: null };
  if (secrets.areIn(namespace)) {
    const fix = ngkvCommand('ns rename', withoutSecret(namespace, secrets, isFree));
    return { ...about, severity: 'error', explanation: msg.secretInName, fix };
  }
  return {
    ...about,
    severity: 'warning',
    explanation: msg.starInName,
    fix: ngkvCommand('ns rename', [namespace, freeName(namespace.replaceAll('*', '_'), isFree)]),
  };
}

/** After a restore every agent is one of these, and needs a token before it can report. */
function unreported({ roster, ownTokens }: Survey): Finding[] {
  const owners = new Set(ownTokens.map(({ owner }) => owner));
  const waiting = [...roster.states].flatMap(([uuid, state]) =>
    state === 'unreported' ? uuid : [],
  );
  // One command for all would also end the tokens of those that have one.
  const fixAll = waiting.some((uuid) => owners.has(uuid))
    ? undefined
    : ngkvCommand('agent reissue', [], ['--where', 'state=unreported']);
  return waiting.map((namespace) => ({
    severity: 'warning',
    namespace,
    key: null,
    ...(owners.has(namespace)
      ? { explanation: msg.notInstalled, fix: ngkvCommand('agent retire', [namespace]) }
      : {
          explanation: msg.ofUnreportedAgent,
          fix: ngkvCommand('agent reissue', [namespace]),
          fixAll,
        }),
  }));
}

export function namespaceFindings(survey: Survey): Finding[] {
  const { snapshot, roster, namespaces, misnamed } = survey;
  const ofRead = namespaces.flatMap((namespace): Finding | [] => {
    if (isMiscasedUuid(namespace)) return miscased(snapshot, namespace);
    const explanation =
      snapshot.exists(namespace) && ORPHANS[roster.states.get(namespace) ?? 'active'];
    const fix = ngkvCommand('ns delete', [namespace]);
    return explanation ? { severity: 'warning', namespace, key: null, explanation, fix } : [];
  });
  return [
    ...ofRead,
    ...unreported(survey),
    ...misnamed.map((namespace) => badlyNamed(snapshot, namespace)),
  ];
}
