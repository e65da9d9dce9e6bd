import { durationInWords } from '../../core/conventions/durations';
import { messages } from '../../core/language';
import { plural, quote, showName, someOf } from '../../core/values/text';

type Names = { names: string[] };
type Name = { name: string };

export const msg = messages('retiring', {
  // Refusals
  needsSuperToken:
    "Retiring needs the super token, because no other token may find and delete an agent's token.",
  stillOnline: ({ names }: Names) =>
    `${someOf(names, 3)} ${names.length === 1 ? 'is' : 'are'} still online. Nothing was changed.`,
  howToForce: 'To retire an agent that is online, add --force.',
  heardFrom: ({ names, within }: Names & { within: number }) =>
    `The server has stored a report from ${someOf(names, 3)} within the last ${durationInWords(within)}. Nothing was changed.`,
  checkClock:
    "Check that machine's clock: a slow one makes an agent look offline. To retire it anyway, name it without --offline.",
  lastSeenUnknown: ({ names }: Names) =>
    `${someOf(names, 3)}: the time of the last report is not known; nothing was changed.`,
  mayBeNew:
    'An agent with no monitoring data may simply be new. To retire it, give its name or UUID. To leave such agents out, add --has last_seen.',
  successorDeleted: ({ uuid }: { uuid: string }) =>
    `${uuid} is deleted, so it cannot replace another agent.`,
  oldThenNew: 'Name the old agent first and the new one second: ngkv agent replace OLD NEW',
  changedMeanwhile:
    'Someone else changed an agent, a cron or a token meanwhile; nothing was written.',

  // Steps
  replaceInCron: (f: Names & { successor: string; cron: string }) =>
    `replace ${someOf(f.names, 3)} with ${showName(f.successor)} in the cron ${quote(f.cron)}`,
  takeOutOfCron: ({ names, cron }: Names & { cron: string }) =>
    `take ${someOf(names, 3)} out of the cron ${quote(cron)}`,
  markDeleted: ({ name }: Name) => `mark ${showName(name)} as deleted`,
  deleteRows: ({ name, table }: Name & { table: string }) =>
    `delete every ${table} row of ${showName(name)}`,
  deleteTraffic: ({ name }: Name) => `delete any traffic snapshots of ${showName(name)}`,

  // Risks and notes
  retires: ({ count }: { count: number }) => `This retires ${plural(count, 'agent')}.`,
  undoRestoresKeys:
    'Undo can restore the keys, but not the agents themselves, their tokens or their places in crons.',
  noUndo: 'It cannot be undone.',
  heardFromLeftOut: ({ names, within }: Names & { within: number }) =>
    `The server has stored a report within the last ${durationInWords(within)} from these agents, so they are not retired. Check their clocks: ${someOf(names)}`,
  sharedTokens: ({ names }: Names) =>
    `An agent that reports with a shared token comes back, so stop it on its machine. These shared tokens are not deleted: ${someOf(names)}`,
  notCopied: ({ keys }: { keys: string[] }) =>
    `These keys of the old agent are not copied, and are deleted with its namespace: ${someOf(keys, Infinity)}`,

  // Outcomes
  nothingLeft: ({ server }: { server: string }) => `Nothing is left to retire on ${server}.`,
  runAgain: ({ command }: { command: string }) => `To finish it, run it again: ${command}`,
  mayBeBack: ({ names }: Names) =>
    `Every step was applied, but it is not known whether ${someOf(names, 3)} stayed deleted.`,
  listAgents: 'See which agents are there: ngkv agent list',
  cameBack: ({ names }: Names) =>
    `${someOf(names, 3)} came back after being retired, by reporting with the super token or a shared token.`,
  uninstallAndRetry: 'Uninstall the agent, and then retire it again by its UUID.',
});
