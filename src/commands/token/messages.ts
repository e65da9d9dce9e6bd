import { messages } from '../../core/language';
import { plural, quote } from '../../core/values/text';

export const msg = messages('token-commands', {
  noPurpose: 'Say what the token is for.',
  givePurpose: 'Give --for FILE, or --role reminders, purge or track.',
  noManifests: 'Name the manifests with --for FILE.',
  badName:
    "A token's name must have 1 to 100 characters, with no : or |, and no space at either end.",
  expiresTooLate: '--expires is too far ahead.',
  leaveOutExpiry: 'Leave it out for a token that never expires.',
  nameTaken: ({ name }: { name: string }) => `A token named ${quote(name)} already exists.`,
  chooseAnotherName: 'Choose another name, or use `ngkv token update`.',
  willAllow: ({ until }: { until?: string }) => `It may do this${until ? `, until ${until}` : ''}:`,
  secretLost: ({ name, command }: { name: string; command: string }) =>
    `The token may exist, but its secret is lost. Look for ${name} in \`ngkv token list\`, and remove it before you make another: ${command}`,
  noneMade: 'No token was made.',
  made: ({ key }: { key: string }) =>
    `Made the token with the key ${key}. Store it now: it cannot be shown again.`,
  readsSecrets:
    "This lets a read-only token read the secrets in the files' namespaces, as --prune needs.",
  canReadSecrets: ({ path }: { path: string }) =>
    `This token can read secrets such as ${path}, so keep it as safe as those secrets.`,

  unprintedAndDeleted:
    'The new secret could not be written to standard output, so its token was deleted again.',
  redirectAndRetry:
    'Send the output to a file or program that accepts it, and run the command again.',
  unprintedAndLeft:
    'The new secret could not be written to standard output, and its token could not be deleted.',
  deleteUnheld: 'Nobody holds that token. Delete it with the command above.',

  deletes: 'This deletes a token for good.',
  allowsNow: 'It may do this now:',
  namespaceStays: ({ command }: { command: string }) =>
    `Its namespace stays. To delete that too: ${command}`,
  seeWhetherGone: 'See whether it is gone: ngkv token list',

  updates: ({ name }: { name: string }) => `This changes what the token ${name} may do.`,
  hasOtherPermissions: ({ name }: { name: string }) =>
    `The token ${name} has permissions beyond the keys of named namespaces, and an update would remove them.`,
  makeSeparateToken: 'Make one for the manifests alone with `ngkv token create --for FILE`.',
  noMorePruning: 'The token will no longer be able to prune. To keep that, add --prune.',
  upToDate: ({ name }: { name: string }) =>
    `The token ${name} already has exactly these permissions.`,
  changedMeanwhile: ({ name }: { name: string }) =>
    `Someone else changed the token ${name} meanwhile; nothing was written.`,

  validFrom: ({ time }: { time: string }) => `from ${time}`,
  validUntil: ({ time }: { time: string }) => `until ${time}`,
  expired: ({ time }: { time: string }) => `expired ${time}`,
  folded: ({ count }: { count: number }) =>
    `And ${plural(count, "agent's own token", "agents' own tokens")}, which --all lists.`,
});
