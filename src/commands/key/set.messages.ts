import { messages } from '../../core/language';
import { quote } from '../../core/values/text';

/** Only what `key set` needs, because scripts run it in loops. The rest is in `messages.ts`. */
export const msg = messages('keySet', {
  starInKey: ({ key }: { key: string }) => `A key cannot hold a *: ${quote(key)}.`,
  usePrefix:
    'To reach many keys, give their prefix: `key list NS PREFIX`, `key del NS --prefix PREFIX`.',
  starInPrefix: ({ prefix }: { prefix: string }) =>
    `A prefix is plain text, not a pattern: ${quote(prefix)}.`,
  leaveOutStar: 'Leave out the *.',
  createAnyway: ({ command }: { command: string }) =>
    `To create a namespace of this name anyway: ${command}`,
  valueOrFile: 'Give either a VALUE or --file.',
  howToPipe: 'To read standard input, use --file -',
  member: ({ pointer, path }: { pointer: string; path: string }) => `${pointer} of ${path}`,
  absent: ({ place }: { place: string }) => `${place} is absent; nothing was written.`,
  otherValue: ({ place }: { place: string }) =>
    `${place} holds another value than --if-value; nothing was written.`,
  exists: ({ place }: { place: string }) => `${place} exists, and is left as it is.`,
  lookFirst: 'Look at the value with `key get` before you run the command again.',
});
