import { LIMIT_PREFIX, METADATA_PREFIX, SNAPSHOT_INTERVAL } from '../conventions/catalogue';
import { GLOBAL, kindOf } from '../conventions/namespaces';
import { CliError } from '../errors';
import { loadRoster } from '../fleet/roster';
import { deniedRead } from '../nodeget/read-errors';
import type { Snapshot } from '../nodeget/snapshot';
import { unique } from '../values/collections';
import { byText, plural, sortedEntries } from '../values/text';
import { bySeverity, type Finding } from './finding';
import { keyFindings } from './key-checks';
import { serverFindings } from './server-checks';

/** Other programs' namespaces can hold megabytes of files, and only NodeGet's own keys are of interest there. */
const STRAY_PREFIXES = [METADATA_PREFIX, LIMIT_PREFIX, SNAPSHOT_INTERVAL.key];

/** Everything that is wrong on a server, worst first. `note` hears of what could not be checked. */
export async function examine(
  snapshot: Snapshot,
  note: (text: string) => void,
): Promise<Finding[]> {
  const roster = await loadRoster(snapshot);
  if (!roster.isListed && !(await snapshot.reachable())) {
    throw new CliError(
      'denied',
      'This token may list neither namespaces nor agents, so doctor cannot find them.',
      'Give it the right to list KV namespaces.',
    );
  }
  if (!snapshot.listsAll)
    note('This token sees only some namespaces; the others were not checked.');
  const namespaces = unique([
    GLOBAL,
    ...((await snapshot.reachable()) ?? []),
    ...roster.states.keys(),
  ])
    .filter((name) => name !== '')
    .sort(byText);
  const wants = namespaces.flatMap((namespace) =>
    (kindOf(namespace) === 'other' ? STRAY_PREFIXES : ['']).map((prefix) => ({
      namespace,
      prefix,
    })),
  );
  await snapshot.load(wants);
  if (!wants.some(({ namespace, prefix }) => snapshot.mayReadUnder(namespace, prefix)))
    throw deniedRead('anything that doctor checks');
  const partly = unique(
    wants
      .filter(({ namespace, prefix }) => !snapshot.isComplete(namespace, prefix))
      .map(({ namespace }) => namespace),
  );
  if (partly.length > 0)
    note(
      `This token may not read all of ${plural(partly.length, 'namespace')}; only what it may read was checked.`,
    );

  const ofKeys = namespaces.flatMap((namespace) =>
    sortedEntries(snapshot.values(namespace)).flatMap(([key, value]) =>
      keyFindings(namespace, key, value),
    ),
  );
  return [...ofKeys, ...serverFindings(snapshot, namespaces, roster)].sort(bySeverity);
}
