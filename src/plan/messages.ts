import { messages } from '../core/language';
import { grouped, plural, quote, someOf } from '../core/values/text';

type Op = 'set' | 'delete' | 'create-namespace' | 'delete-namespace';
type Server = { server: string };
type Path = { path: string };
type Count = { count: number };

const VERBS = {
  set: 'write',
  delete: 'delete',
  'create-namespace': 'create the namespace',
  'delete-namespace': 'delete the namespace',
};
const EMPTY = {
  file: 'an empty file',
  argument: 'an empty argument',
  field: 'an empty argument',
  null: 'a null from a file or a pipe',
};

export const msg = messages('plan', {
  // Preparing
  reading: 'Reading',
  secretName: 'Its name holds a secret, and names are shown to anyone who may list them.',
  starInKey: 'A key cannot hold a *.',
  howToCreate: 'Check the name with `ngkv ns list`, or add --create-ns to create it.',
  undecodable: 'It holds a number too large for the server to read back, so this cannot be undone.',
  locationCron: ({ cron }: { cron: string }) =>
    `The ${cron} cron is on: it overwrites the region and coordinates of online agents every hour. To stop it: ngkv agent auto-location off`,
  ownLimits: (f: { limit: string; agents: string[]; command: string }) =>
    `${plural(f.agents.length, 'agent has', 'agents have')} another ${f.limit} limit, which current clean-up workers prefer: ${someOf(f.agents)}. To make them follow global: ${f.command}`,

  // Risks
  deletesNamespaces: ({ count }: Count) => `This deletes ${plural(count, 'namespace')}.`,
  createsNearMiss: ({ name, meant }: { name: string; meant: string }) =>
    `This creates ${name}, which looks like a misspelling of ${meant}. NodeGet will ignore it.`,
  deletesLastKey: ({ namespace }: { namespace: string }) =>
    `This deletes the last key of ${namespace}, and with it the namespace.`,
  replacesWithEmpty: ({ path, source }: Path & { source: keyof typeof EMPTY }) =>
    `This replaces ${path} with ${EMPTY[source]}.`,
  changesAgents: ({ count }: Count) => `This changes ${plural(count, 'agent')}.`,
  mayLowerLimit: ({ limit }: { limit: string }) =>
    `This may lower the ${limit} limit, whose present value this token cannot read.`,
  lowersLimit: (f: { limit: string; from?: string; to?: string; isOnlyPurged: boolean }) =>
    `This lowers the ${f.limit} limit${f.from ? ` (${f.from} → ${f.to})` : ''}, so ${f.isOnlyPurged ? '`limits purge` would delete older rows' : 'older rows will be deleted'}.`,
  moreRisks: ({ count }: Count) => `It has ${plural(count, 'more risk')}.`,

  // Approving
  needsConfirmation: 'Applying it needs confirmation or --yes.',
  howToApprove: ({ codes }: { codes: string }) =>
    `Add --allow ${codes} to approve just this, --yes to approve every risk, or --dry-run to see the plan.`,
  goAhead: ({ server }: Server) => `Go ahead on ${server}?`,
  save: ({ server }: Server) => `Save to ${server}?`,
  mayNotDo: ({ op, path }: Path & { op: Op }) => `This token may not ${VERBS[op]} ${path}.`,
  mayNotDoSome: ({ count, total }: Count & { total: number }) =>
    `This token may not make ${grouped(count)} of ${plural(total, 'change')}.`,
  deniedStep: ({ op, path }: Path & { op: Op }) => `${VERBS[op]} ${path}`,
  stepDenied: 'This token may not do it.',
  onlySuperCreates:
    'Only the super token creates a namespace. See what this one may do: ngkv status',
  seePermissions: 'See what it may do: ngkv status',

  // The plan itself
  planFor: ({ server, tally }: Server & { tally: string }) => `Plan for ${server}: ${tally}.`,
  tally: (f: Record<'added' | 'changed' | 'deleted' | 'created' | 'dropped' | 'actions', number>) =>
    [
      f.added + f.changed + f.deleted &&
        `${f.added} to add, ${f.changed} to change, ${f.deleted} to delete`,
      f.created && `${plural(f.created, 'namespace')} to create`,
      f.dropped && `${plural(f.dropped, 'namespace')} to delete`,
      f.actions && `${plural(f.actions, 'step')} (!) that undo cannot take back`,
    ]
      .filter(Boolean)
      .join('; '),
  moreSteps: ({ count, tally }: Count & { tally: string }) =>
    `… and ${count} more (in all: ${tally}); --dry-run lists them.`,
  newNamespace: 'new namespace',
  wholeNamespace: ({ count, isLeast }: Count & { isLeast: boolean }) =>
    `the whole namespace, with ${isLeast ? 'at least ' : ''}${plural(count, 'key')}`,
  sides: ({ name, sides }: { name: string; sides: string[] }) =>
    `${name}: ${sides.join(' → ')}`.trimEnd(),
  memberChange: (f: { name: string; sides: string[]; hasOthers: boolean }) =>
    `${f.name} ${f.sides.join(' → ')}${f.hasOthers ? ' and other members' : ''}`,
  notKept: '(not kept)',
  presentUnknown: '(would be set; present value unknown)',
  unreadable: '(unreadable)',
  andMore: 'and more',
  atLine: ({ line }: { line: number }) => `line ${line}`,
  fromFirstDifference: 'from the first difference',
  moreLines: ({ count }: Count) => `… ${plural(count, 'more line')}`,
  trailingSpaces: ({ count }: Count) => ` (${plural(count, 'trailing space')})`,

  // Committing
  waitingForLock: 'Waiting for another run of ngkv to finish its write.',
  writing: 'Writing',
  noChanges: ({ server }: Server) => `No changes on ${server}.`,
  applied: ({ count, server }: Count & Server) =>
    `Applied ${plural(count, 'change')} to ${server}.`,
  changedMeanwhileHeading: 'Changed meanwhile:',
  keyChangedMeanwhile: ({ path }: Path) =>
    `Someone else changed ${path} meanwhile; nothing was written.`,
  keysChangedMeanwhile: ({ count }: Count) =>
    `Someone else changed ${plural(count, 'key')} meanwhile; nothing was written.`,
  lookAndRetry: 'Look at the new value, then try again.',
  lookFirst: 'Look at the new value first.',
  notSentAgain: ({ path }: Path) =>
    `Someone else changed ${path} meanwhile, so it was not sent again.`,
  notDeleted: ({ path }: Path) => `Someone else changed ${path} meanwhile, so it was not deleted.`,
  cannotCheck: ({ path }: Path) =>
    `The write of ${path} got no answer, and this token may not read the key to see whether it arrived.`,
  couldReplaceNewer: 'It was not sent again, since that could replace a newer value.',
  lostLock: 'This run was suspended, and another run of ngkv has taken over the write lock.',
  seeOtherRun: 'That run may have changed the same keys. See what it did: ngkv history',
  namespaceExists: ({ namespace }: { namespace: string }) =>
    `The namespace ${quote(namespace)} already exists.`,
  addIfAbsent: 'Add --if-absent to leave it as it is.',
  declined: 'The server declined.',
  interrupted: 'Interrupted.',
  notRecorded: ({ reason }: { reason: string }) =>
    `The history cannot be written (${reason}), so this change cannot be undone.`,
  cannotRecord: ({ reason }: { reason: string }) =>
    `The history cannot be written (${reason}); nothing was changed.`,
  howToRecord:
    'Set XDG_STATE_HOME to a folder that can be written, or add --no-history to go ahead without undo.',
  notTracked: ({ reason }: { reason: string }) =>
    `The next track may take this write for someone else's (${reason}).`,
  notTidied: ({ reason }: { reason: string }) =>
    `Old entries could not be removed from the history: ${reason}.`,
  keyStep: ({ op, path }: Path & { op: Op }) => `${op} ${path}`,
  stepOutcome: (f: {
    status: 'planned' | 'applied' | 'failed' | 'skipped' | 'unknown';
    step: string;
    error?: string;
  }) => `${f.status.padEnd(7)} ${f.step}${f.error ? `: ${f.error}` : ''}`,
  notAllDone: (counts: Record<'applied' | 'failed' | 'unknown' | 'skipped', number>) =>
    `Not all was done: ${Object.entries(counts)
      .flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : []))
      .join(', ')}.`,
  runAgain: 'Run the command again to finish it.',
  fixAndRunAgain: 'When the cause is fixed, run the command again to finish it.',
});
