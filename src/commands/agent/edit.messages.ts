import { messages } from '../../core/language';
import { plural, someOf } from '../../core/values/text';

export type Outcome = 'saved' | 'incomplete' | 'planned' | 'unchanged' | 'skipped' | 'left';

export const msg = messages('agent-edit', {
  formNeedsTerminal: 'The form needs a terminal.',
  useSet: 'In a script, use `ngkv agent set`.',
  editorNeedsAgent: '--editor needs an agent to edit.',
  nameTheAgent: 'Name the agent, or leave out --editor to choose one on the screen.',
  editsMany: ({ count }: { count: number }) => `This edits ${plural(count, 'agent')}.`,
  addYes: 'Nothing was changed. Add --yes to confirm, or --dry-run to see the plans.',
  cannotRead: ({ uuid }: { uuid: string }) =>
    `This token may not read all the metadata of ${uuid}.`,
  place: ({ number, count }: { number: number; count: number }) => `${number} of ${count}`,
  editNext: ({ name, place }: { name: string; place?: string }) => `Edit ${name} (${place})?`,
  heading: ({ name, place, server }: { name: string; place?: string; server: string }) =>
    `Editing ${name}${place ? ` (${place})` : ''} on ${server}`,
  deletedMeanwhile: ({ name }: { name: string }) => `${name} has been deleted meanwhile.`,
  skipped: ({ name }: { name: string }) => `Skipped ${name}.`,
  noChanges: ({ name }: { name: string }) => `No changes to ${name}.`,
  saveAnyway: ({ command }: { command: string }) => `To save what you typed anyway: ${command}`,
  outcome: ({ outcome, count }: { outcome: Outcome; count: number }) => `${count} ${outcome}`,
  tally: ({ count, outcomes }: { count: number; outcomes: string[] }) =>
    `${plural(count, 'agent')}: ${outcomes.join(', ')}.`,
  stoppedAt: ({ name }: { name: string }) => `Stopped at ${name}, which was not changed.`,
  failedAt: ({ name, error }: { name: string; error: string }) => `At ${name}: ${error}`,
  savedBefore: ({ names }: { names: string[] }) => `Saved before that: ${someOf(names)}.`,
});
