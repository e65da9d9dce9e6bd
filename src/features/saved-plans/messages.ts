import { messages } from '../../core/language';
import { plural, someOf } from '../../core/values/text';

type File = { file: string };
type Count = { count: number };

export const msg = messages('saved-plans', {
  unchecked: ({ paths }: { paths: string[] }) =>
    `This writes ${plural(paths.length, 'key')} whose present value is not in the plan, so a newer change there would go unnoticed: ${someOf(paths)}.`,
  secretName: 'Its name holds a secret, and a saved plan must not.',
  notFromEnv:
    'The new value is secret or private, and a saved plan must not hold it. Take it from !env in the manifest, or leave the key out with --exclude.',
  notAPlan: ({ file }: File) => `${file} exists and is not a saved plan, so it was not replaced.`,
  nameAnother: 'Name another file, or delete that one first.',
  saved: ({ file, command }: File & { command: string }) =>
    `Saved the plan to ${file}. To apply exactly this: ${command}`,

  newerPlan: ({ file }: File) => `A newer ngkv made the plan in ${file}.`,
  damaged: ({ file, member }: File & { member: string }) =>
    `The plan in ${file} is damaged: its member ${member} is not valid.`,
  keyTwice: ({ file, path }: File & { path: string }) =>
    `The plan in ${file} is damaged: it changes ${path} twice.`,
  planAgain: 'Make a new plan with `ngkv plan`, and have it reviewed.',
  fixedChanges: ({ flag }: { flag: string }) =>
    `A saved plan is applied exactly as it is, so ${flag} does not go with it.`,
  giveToPlan: ({ flag }: { flag: string }) => `Give ${flag} to \`ngkv plan\` instead.`,
  unsetVariable: ({ name }: { name: string }) =>
    `The plan takes this value from the variable ${name}, which is unset or empty.`,
  invalidVariable: 'The value from !env cannot be read as this key needs.',
  otherAddress: ({ planned, server }: { planned: string; server: string }) =>
    `The plan was made for ${planned}, and this is ${server}.`,
  otherUuid: ({ server }: { server: string }) =>
    `Another server answers at ${server} than the one that the plan was made for: its UUID differs.`,
  cannotCheck: ({ count }: Count) =>
    `This token may not read ${plural(count, 'key')} of the plan, so it cannot check that nothing has changed since.`,
  changedSince: ({ count }: Count) =>
    `${plural(count, 'key has', 'keys have')} changed since the plan was made.`,
  otherRisks: ({ codes }: { codes: string[] }) =>
    `Applying the plan now has risks that are not recorded in it (${codes.join(', ')}), so nobody has reviewed them.`,

  heading: ({ server }: { server: string }) => `Plan for ${server}`,
  summary: ({ tally }: { tally: string }) => `${tally}.`,
  noChanges: 'No changes.',
  risks: 'Risks',
  changes: 'Changes',
  notes: 'Notes',
  cut: ({ count }: Count) =>
    `This is cut to fit a comment: ${plural(count, 'more line is', 'more lines are')} left out. \`ngkv plan\` without \`--format\` prints everything.`,
});
