import { messages } from '../../core/language';
import { plural, someOf } from '../../core/values/text';

export const msg = messages('history-commands', {
  id: 'id',
  time: 'time',
  server: 'server',
  change: 'change',
  command: 'command',
  running: 'running',
  undone: 'undone',
  incomplete: 'incomplete',
  irreversible: 'irreversible',
  undoes: ({ id }: { id: string }) => `undoes ${id}`,
  partlyUndone: 'partly taken back',
  elsewhere: 'elsewhere',
  withState: ({ state, change }: { state: string; change: string }) => `(${state}) ${change}`,
  manyChanges: ({ command, count }: { command: string; count: number }) =>
    `${command}: ${plural(count, 'change')}`,
  between: ({ from, to }: { from: string; to: string }) => `between ${from} and ${to}`,
  empty: 'The history is empty, or nothing in it matches.',
  nothingMatches: ({ id }: { id: string }) => `Nothing in ${id} matches.`,
  seeEntry: ({ command }: { command: string }) => `See the whole entry: ${command}`,

  otherServer: ({ id, server, uuid }: { id: string; server: string; uuid?: string }) =>
    `${id} was made on another server: ${server}${uuid ? `, with the UUID ${uuid}` : ''}.`,
  chooseServer: 'Choose that server with --context or --url.',
  needsSameToken: ({ id }: { id: string }) =>
    `${id} changed a value that holds the token it was made with, which the history does not keep.`,
  useSameToken: ({ key }: { key?: string }) =>
    `Undo it with that token (its key is ${key}), given in the same form and with the same secret.`,
  changedSince: ({ id, count }: { id: string; count: number }) =>
    `Cannot undo ${id}: ${plural(count, 'key has', 'keys have')} changed since. Nothing was changed.`,
  undoRest: ({ command }: { command: string }) => `To take back the rest: ${command}`,
  seeOldValues: ({ command }: { command: string }) => `See the old values: ${command}`,
  onlyKeys: ({ steps }: { steps?: string }) =>
    `Undo restores only keys and namespaces, so it cannot take this back: ${steps}.`,
  newerElsewhere: ({ command }: { command: string }) =>
    `This is your own write. For the newer change made elsewhere: ${command}`,
  needsId: ({ option }: { option: string }) => `${option} needs the entry's ID.`,
  findId: 'Find it: ngkv history',
  leftChanged: ({ path }: { path: string }) => `${path} is left alone: it has changed since.`,
  undoing: ({ id, time, command }: { id: string; time: string; command: string }) =>
    `Undoing ${id} of ${time}: ${command}`,
  mayArrive: ({ paths }: { paths: string[] }) =>
    `These writes got no answer and are not there now: ${someOf(paths)}. If one arrives late, undo again.`,
  undoesAll: ({ id }: { id: string }) => `This undoes ${id}.`,
  undoesKeys: ({ id }: { id: string }) => `This undoes only the keys of ${id}.`,

  howToFix: ({ fix }: { fix: string }) => `To fix it: ${fix}`,
  undoIt: ({ command }: { command: string }) => `To take it back: ${command}`,
  notKept: ({ count }: { count: number }) =>
    `${plural(count, 'old value was', 'old values were')} not kept (--secrets keeps secrets), so only a backup has ${count === 1 ? 'it' : 'them'}.`,
  started: ({ server }: { server: string }) =>
    `Took the starting point of ${server}. The next run shows what others change.`,
  partlyTracked: 'This token cannot read the whole store. Only what it can read is tracked.',
  cannotTrack: ({ reason }: { reason: string }) => `Cannot keep track: ${reason}.`,
  setStateHome: 'Set XDG_STATE_HOME to a folder that can be written.',
  found: ({
    count,
    server,
    from,
    to,
  }: {
    count: number;
    server: string;
    from: string;
    to: string;
  }) => `${plural(count, 'change')} made elsewhere on ${server} between ${from} and ${to}.`,
});
