import { messages } from '../../core/language';
import { plural, quote, showName, someOf } from '../../core/values/text';

export const msg = messages('history', {
  stillRunning: ({ id, command }: { id: string; command: string }) =>
    `${id} is still being written (${command}); nothing was changed.`,
  waitForRun: 'Wait for that run to end, or stop it with Ctrl-C.',
  otherAddress: ({ id, recorded, current }: { id: string; recorded: string; current: string }) =>
    `${id} was made through ${recorded}, which has the same UUID as ${current}: it is this server or a copy of it. Nothing was changed.`,
  useThatAddress: ({ command }: { command: string }) =>
    `Undo it through that address or, if both lead to one server: ${command}`,
  newestUnusable: ({ id, why }: { id: string; why: string }) =>
    `The history entry ${id} may be your last write, but it cannot be used. ${why}`,
  newestIrreversible: ({ id, command }: { id: string; command: string }) =>
    `The newest write is ${id} (${command}), which undo cannot take back.`,
  undoOlder: ({ older, command }: { older: string; command: string }) =>
    `To take back the older write (${older}): ${command}`,
  noOlder: 'There is no older write to undo.',
  seeHistory: 'See what is recorded: ngkv history',
  nothingToUndo: ({ server }: { server: string }) => `There is nothing to undo on ${server}.`,
  notSwept: ({ reason }: { reason: string }) =>
    `Expired history entries were not deleted: ${reason}.`,
  skipped: ({ id, why, path }: { id: string; why: string; path: string }) =>
    `Skipped history entry ${id} (${path}). ${why}`,
  noSuchEntry: ({ id }: { id: string }) => `There is no history entry ${quote(id)}.`,
  listThem: "List them: ngkv history (--agent NAME shows one agent's)",

  oldValueNotKept: ({ path }: { path: string }) =>
    `${path} is left alone: its old value was not kept.`,
  oldValueHidden: ({ path }: { path: string }) =>
    `${path} is left alone: its old value was hidden from the token that wrote it.`,
  partlyRestored: ({ namespace, lost }: { namespace: string; lost?: string[] }) =>
    `${showName(namespace)} gets back only the keys whose values could be read and kept${lost ? `, so not ${someOf(lost, 20)}` : ''}.`,
  cannotReadNamespace: ({ namespace }: { namespace: string }) =>
    `This token may not read all of ${showName(namespace)}, so it cannot tell whether to remove it.`,
  namespaceStays: ({ namespace }: { namespace: string }) =>
    `${showName(namespace)} stays: other keys have been written to it.`,

  field: ({ flag }: { flag: string; label: string }) => flag,
  limit: ({ name }: { name: string }) => `${name} limit`,
  namespaceCreated: 'created',
  namespaceDeleted: 'deleted',
  keyDeleted: ({ name }: { name: string }) => `${name} deleted`,
  memberChanged: ({ name, member }: { name: string; member: string }) => `${name} ${member}`,
  keySet: ({ name, from, to }: { name: string; from?: string; to: string }) =>
    `${name} ${from === undefined ? '' : `${from} `}→ ${to}`,
  noKeys: 'no keys',
  andMoreChanges: ({ first, count }: { first: string; count: number }) =>
    `${first}, and ${plural(count, 'more change')}`,
  andMoreSteps: ({ first, count }: { first: string; count: number }) =>
    `${first}, and ${plural(count, 'more step')}`,
  outcomeUnknown: ({ step }: { step: string }) => `${step} (outcome unknown)`,
  createdToken: ({ target }: { target: string }) => `created the token ${target}`,
  changedToken: ({ target }: { target: string }) => `changed the token ${target}`,
  rotatedToken: ({ target }: { target: string }) => `gave the token ${target} a new secret`,
  changedPassword: ({ target }: { target: string }) => `ended the password of the token ${target}`,
  deletedToken: ({ target }: { target: string }) => `deleted the token ${target}`,
  enabledCron: ({ target }: { target: string }) => `turned on the cron ${target}`,
  disabledCron: ({ target }: { target: string }) => `turned off the cron ${target}`,
  changedCron: ({ target }: { target: string }) => `changed the cron ${target}`,
  deletedAgent: ({ target }: { target: string }) => `marked the agent ${target} as deleted`,
  deletedRows: ({ target }: { target: string }) => `deleted rows: ${target}`,
});
