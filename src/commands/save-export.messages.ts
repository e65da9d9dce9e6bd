import { messages } from '../core/language';
import { grouped, plural, someOf } from '../core/values/text';

export const msg = messages('saveExport', {
  wroteKeys: ({ file, keys, namespaces }: { file: string; keys: number; namespaces: number }) =>
    `Wrote ${plural(keys, 'key')} in ${plural(namespaces, 'namespace')} to ${file}.`,
  fileAfterOption: 'To write a file, put -o before its name.',
  wroteAgents: ({ file, agents }: { file: string; agents: number }) =>
    `Wrote ${plural(agents, 'agent')} to ${file}.`,
  wroteEvents: ({ file, events }: { file: string; events: number }) =>
    `Wrote ${plural(events, 'event')} to ${file}.`,
  keptCopy: ({ copy }: { copy: string }) => `Its old content is in ${copy}`,
  leftOutSecrets: ({ paths }: { paths: string[] }) =>
    `Left out ${plural(paths.length, 'secret')} (--secrets includes them): ${someOf(paths, 5)}`,

  // Replacing a file
  notAnExport: ({ file }: { file: string }) => `${file} is not an ngkv export of this kind.`,
  wouldLose: ({ file, losses }: { file: string; losses: string[] }) =>
    `${file} holds what this export lacks: ${losses.join('; ')}.`,
  lostAgents: ({ missing, all }: { missing: number; all: number }) =>
    `${grouped(missing)} of its ${plural(all, 'agent')}`,
  lostKeys: ({ missing, all }: { missing: number; all: number }) =>
    `${grouped(missing)} of its ${plural(all, 'key')}`,
  lostSecrets: ({ count }: { count: number }) =>
    `${plural(count, 'secret or private key')} (see --secrets)`,
  mayBeWrongServer: 'The server may have been emptied, or be the wrong one.',
  cannotCopy: ({ file, reason }: { file: string; reason: string }) =>
    `No copy of ${file} can be kept: ${reason}.`,
  moveAway: 'Move the file away, or name another.',
  wouldReplace: 'This export would replace the file.',
  howToReplace: 'Name another file, or add --yes to replace it.',
  replace: ({ file }: { file: string }) => `Replace ${file}?`,
});
