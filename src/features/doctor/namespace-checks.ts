import { writeProblem } from '../../core/conventions/checks';
import { isMiscasedUuid } from '../../core/conventions/namespaces';
import { sameValue } from '../../core/values/json';
import { inSequence, ngkvCommand, someOf } from '../../core/values/text';
import type { Snapshot } from '../../server/snapshot';
import type { AgentState } from '../fleet/roster';
import { contentOf, keysInTheWay } from '../keys/transfer';
import { type Finding, freeName } from './finding';
import { SECRET_IN_NAME, withoutSecret } from './secret-names';
import type { Survey } from './survey';

const ORPHANS: Partial<Record<AgentState, string>> = {
  deleted:
    'Its agent was deleted, so nothing shows these keys. Purge its rows before removing its limits.',
  unreported:
    'Its agent has never reported, so nothing shows these keys yet. If it is still to be ' +
    'installed, do nothing; the fix is for a wrong UUID.',
  inactive:
    'Its agent is not active, so nothing shows these keys. This token cannot tell whether it ever was.',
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
  // A rename refuses what it cannot see, where a delete would take it unseen.
  const isClear = left.length === 0 && keysInTheWay(snapshot, namespace, lower).length === 0;
  const renames = isClear || !snapshot.isComplete(namespace);
  const dropped = ` The fix drops those that are invalid, or set there already: ${someOf(left)}.`;
  return {
    severity: 'error',
    namespace,
    key: null,
    detail: `These keys belong in ${lower}.${renames || left.length === 0 ? '' : dropped}`,
    gist: 'Nothing reads a UUID namespace in upper case.',
    fix: renames ? ngkvCommand('ns rename', [namespace, lower]) : inSequence(keyByKey),
  };
}

function badlyNamed(snapshot: Snapshot, namespace: string): Finding {
  const { secrets } = snapshot.client;
  const isFree = (name: string): boolean => !snapshot.exists(name);
  const about = { namespace, key: null };
  if (secrets.areIn(namespace)) {
    const fix = ngkvCommand('ns rename', withoutSecret(namespace, secrets, isFree));
    return { ...about, severity: 'error', gist: SECRET_IN_NAME, fix };
  }
  return {
    ...about,
    severity: 'warning',
    gist: 'The next NodeGet cannot read a namespace with * in its name. Rename it before updating.',
    fix: ngkvCommand('ns rename', [namespace, freeName(namespace.replaceAll('*', '_'), isFree)]),
  };
}

export function namespaceFindings({ snapshot, roster, namespaces, misnamed }: Survey): Finding[] {
  const ofRead = namespaces.flatMap((namespace): Finding | [] => {
    if (isMiscasedUuid(namespace)) return miscased(snapshot, namespace);
    const gist = snapshot.exists(namespace) && ORPHANS[roster.states.get(namespace) ?? 'active'];
    const fix = ngkvCommand('ns delete', [namespace]);
    return gist ? { severity: 'warning', namespace, key: null, gist, fix } : [];
  });
  return [...ofRead, ...misnamed.map((namespace) => badlyNamed(snapshot, namespace))];
}
