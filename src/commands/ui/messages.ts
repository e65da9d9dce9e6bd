import { messages } from '../../core/language';
import { plural, quote, someOf } from '../../core/values/text';

export const msg = messages('ui', {
  needsTerminal: 'The fleet screen needs a terminal.',
  useList: 'In a script, list the agents instead: ngkv agent list',
  readOnly: 'read-only',
  dryRun: 'dry run',
  mayNotWrite: 'This token may not change agents, so the screen only reads.',
  marksHidden: 'The filter hides all the marked agents. Press Esc to clear it.',
  marksLeftOut: ({ count }: { count: number }) =>
    `The filter hides ${plural(count, 'marked agent')}, which will not be changed.`,
  nothingToUndo: 'There is no change from this screen to undo.',
  reading: 'Reading…',
  retrying: ({ error }: { error: string }) => `Trying again. ${error}`,

  editing: ({ names }: { names: string[] }) => `Edit ${someOf(names, 3)}`,
  renewing: ({ names }: { names: string[] }) => `Renew ${someOf(names, 3)}`,
  tagging: ({ names, tag, removes }: { names: string[]; tag: string; removes: boolean }) =>
    `${removes ? 'Remove' : 'Add'} the tag ${quote(tag)} ${removes ? 'from' : 'to'} ${someOf(names, 3)}`,
  hiding: ({ names, hides }: { names: string[]; hides: boolean }) =>
    `${hides ? 'Hide' : 'Show'} ${someOf(names, 3)}`,
  undoing: ({ change }: { change: string }) => `Undo: ${change}`,
  done: ({ change }: { change: string }) => `Done: ${change}`,

  id: 'id',
  change: 'change',
  partly: ({ change }: { change: string }) => `${change} (not all of it was applied)`,
  changed: ({ count, server }: { count: number; server: string }) =>
    `Made ${plural(count, 'change')} on ${server}.`,
  howToUndo: ({ command }: { command: string }) => `To undo the last one: ${command}`,
});
