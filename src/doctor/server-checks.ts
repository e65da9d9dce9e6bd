import { agentName } from '../changes/names';
import { FIELD, LIMITS, METADATA_PREFIX } from '../conventions/catalogue';
import { expiryTime } from '../conventions/dates';
import { GLOBAL, isMiscasedUuid } from '../conventions/namespaces';
import { valueInWords } from '../conventions/values';
import { type AgentState, isGone, type Roster } from '../fleet/roster';
import type { Snapshot } from '../nodeget/snapshot';
import { groupBy } from '../values/collections';
import { plural, quote, shellCommand } from '../values/text';
import { type Finding, ngkv } from './finding';

const ORPHANS: Partial<Record<AgentState, string>> = {
  deleted:
    'Its agent was deleted, so nothing shows these keys. Purge its rows before removing its limits.',
  unreported:
    'Its agent has never reported, so nothing shows these keys yet. If it is still to be installed, do nothing; the fix is for a wrong UUID.',
  inactive:
    'Its agent is not active, so nothing shows these keys. This token cannot tell whether it ever was.',
};

function namespaceFindings(
  snapshot: Snapshot,
  namespaces: string[],
  { states }: Roster,
): Finding[] {
  return namespaces.flatMap((namespace): Finding[] => {
    const about = { namespace, key: null, fix: ngkv('ns', 'delete', namespace) };
    if (isMiscasedUuid(namespace)) {
      const lower = namespace.toLowerCase();
      const move = `${ngkv('export', namespace, '--secrets')} | ${shellCommand('sed', `s/${namespace}/${lower}/`)} | ${ngkv('apply', '-')}`;
      return [
        {
          ...about,
          severity: 'error',
          message: `Nothing reads a UUID namespace in upper case: these keys belong in ${lower}.`,
          fix: `${move} && ${about.fix}`,
        },
      ];
    }
    const message = snapshot.exists(namespace)
      ? ORPHANS[states.get(namespace) ?? 'active']
      : undefined;
    return message ? [{ ...about, severity: 'warning', message }] : [];
  });
}

function metadataFindings(snapshot: Snapshot, uuids: string[]): Finding[] {
  const bare = uuids.filter(
    (uuid) =>
      snapshot.isComplete(uuid, METADATA_PREFIX) &&
      ![...snapshot.values(uuid).keys()].some((key) => key.startsWith(METADATA_PREFIX)),
  );
  const rename = (uuid: string): string => ngkv('agent', 'meta', 'set', uuid, '--name', 'NAME');
  const twins = [
    ...groupBy(
      uuids,
      (uuid) => agentName(snapshot, uuid) && snapshot.values(uuid).get(FIELD.name.key),
    ),
  ].filter(([name, group]) => name && group.length > 1);
  return [
    ...bare.map(
      (namespace): Finding => ({
        severity: 'warning',
        namespace,
        key: null,
        message: 'This agent has no metadata, so lists show it by UUID alone.',
        fix: rename(namespace),
      }),
    ),
    ...twins.flatMap(([, group]) =>
      group.map((namespace): Finding => {
        const message = `${group.length} agents have the duplicate name ${quote(agentName(snapshot, namespace) ?? '')}, so it selects none of them.`;
        return {
          severity: 'warning',
          namespace,
          key: FIELD.name.key,
          message,
          fix: rename(namespace),
        };
      }),
    ),
  ];
}

function expiryFindings(snapshot: Snapshot, uuids: string[]): Finding[] {
  const { key } = FIELD.expiry;
  const forms = groupBy(
    uuids.filter((uuid) => expiryTime(snapshot.values(uuid).get(key))),
    (uuid) => typeof snapshot.values(uuid).get(key),
  );
  const asText = forms.get('string')?.length;
  return (asText ? (forms.get('number') ?? []) : []).map((namespace) => ({
    severity: 'warning',
    namespace,
    key,
    message: `Expiry dates are in mixed forms: this is milliseconds, and text on ${plural(asText ?? 0, 'agent')}. The dashboard takes a number for unset, and renewing there destroys it.`,
    fix: ngkv('agent', 'meta', 'set', namespace, '--expire-format', 'date'),
  }));
}

function limitFindings(snapshot: Snapshot, uuids: string[]): Finding[] {
  return LIMITS.filter(({ fallback }) => fallback === undefined).flatMap(
    ({ key, name, type, homeOnly }): Finding[] => {
      const global = snapshot.values(GLOBAL).get(key);
      const own = homeOnly
        ? []
        : uuids.map((uuid) => [uuid, snapshot.values(uuid).get(key)] as const);
      if (global === undefined) {
        const isCovered = own.length > 0 && own.every(([, value]) => value !== undefined);
        const message = `The ${name} table has no limit, so its rows are kept for ever and the database keeps growing.`;
        const isUnset = snapshot.get(GLOBAL, key) === undefined;
        return isUnset && !isCovered
          ? [
              {
                severity: 'info',
                namespace: GLOBAL,
                key,
                message,
                fix: ngkv('limits', 'set', name, 'DURATION'),
              },
            ]
          : [];
      }
      return own.flatMap(([namespace, value]): Finding[] => {
        if (
          value === undefined ||
          value === global ||
          !type.isValid(value) ||
          !type.isValid(global)
        )
          return [];
        const message = `Its ${valueInWords(type, value)} conflicts with global's ${valueInWords(type, global)}: the June 2026 clean-up worker uses global's, and later ones the agent's.`;
        return [
          {
            severity: 'warning',
            namespace,
            key,
            message,
            fix: ngkv('limits', 'unset', name, '--agent', namespace),
          },
        ];
      });
    },
  );
}

/** What is wrong with namespaces, and between keys. */
export function serverFindings(
  snapshot: Snapshot,
  namespaces: string[],
  roster: Roster,
): Finding[] {
  const uuids = [...roster.states].flatMap(([uuid, state]) => (isGone(state) ? [] : uuid)).sort();
  const reporting = uuids.filter(
    (uuid) => roster.states.get(uuid) !== 'unreported' || agentName(snapshot, uuid),
  );
  return [
    ...namespaceFindings(snapshot, namespaces, roster),
    ...metadataFindings(snapshot, reporting),
    ...expiryFindings(snapshot, uuids),
    ...limitFindings(snapshot, uuids),
  ];
}
