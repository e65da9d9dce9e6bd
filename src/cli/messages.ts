import { messages } from '../core/language';

/** What the parser says, and the frame of every help page. */
export const msg = messages('cli', {
  usageHeading: 'Usage:',
  argumentsHeading: 'Arguments:',
  optionsHeading: 'Options:',
  commandsHeading: 'Commands:',
  sharedHeading: 'Options of every command (see ngkv --help):',
  examplesHeading: 'Examples:',
  optionsPlaceholder: '[options]',
  commandPlaceholder: '[command]',
  withChoices: ({ help, choices }: { help: string; choices: readonly string[] }) =>
    `${help}: ${choices.join(', ')}`,
  oneOfItsTags: 'one of its tags',
  empty: ({ what }: { what: string }) => `${what} is empty.`,
  notAChoice: (facts: { what: string; choices: readonly string[]; given: string }) =>
    `${facts.what} must be one of ${facts.choices.join(', ')}, not ${facts.given}.`,
  followedByOption: ({ flag, follower }: { flag: string; follower: string }) =>
    `${flag} needs a value, and is followed by ${follower}.`,
  valueAfterEquals: ({ flag }: { flag: string }) =>
    `A value that looks like an option goes after =, as in ${flag}=--x`,
  givenTwice: ({ flag }: { flag: string }) => `${flag} is given twice.`,
});
