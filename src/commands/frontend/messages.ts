import { messages } from '../../core/language';

export const msg = messages('frontend', {
  part: ({ name }: { name: string }) => name,
  notSet: '(not set)',
  notTokenKey:
    '--token-key takes 16 letters and digits: the part of a token before the colon, never its secret.',
  stdinTwice: 'Only one of --head-file and --body-file can read standard input.',
  notForToken: ({ name }: { name: string }) => `A token has no ${name} of its own.`,
  setForTheme: ({ name }: { name: string }) => `Set --${name} for the theme, without --token-key.`,
  nothingToSet: 'There is nothing to set.',
  whatToGive: 'Give --title, --description, --head-file or --body-file.',
  noSuchToken: ({ key }: { key: string }) =>
    `No token has the key ${key}, so no visitor will get this.`,
});
