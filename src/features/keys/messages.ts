import { messages } from '../../core/language';
import { plural, showName } from '../../core/values/text';

const SHOWN = { public: 'anyone can read it', lists: 'lists show it', exports: 'exports show it' };

export const msg = messages('transfer', {
  samePlace: 'The source and the destination are the same.',
  marker: ({ key }: { key: string }) =>
    `${key} is the server's own key, which marks a namespace. It cannot be copied or moved.`,
  copyNamespace: 'To copy a namespace: ngkv ns copy',
  keyTaken: ({ path }: { path: string }) => `${path} holds another value; nothing was written.`,
  namespaceTaken: ({ namespace, count }: { namespace: string; count: number }) =>
    `${showName(namespace)} holds something else, in ${plural(count, 'key')}; nothing was written.`,
  forceToMerge: 'Add --force to merge into it.',
  wouldBeReplaced: ({ key }: { key: string }) => `${showName(key)} would be replaced`,
  wouldStay: ({ key }: { key: string }) => `${showName(key)} would stay`,
  cannotReadSource: ({ namespace }: { namespace: string }) =>
    `This token may not read all of ${showName(namespace)}, so the copy would be incomplete.`,
  cannotReadDestination: ({ namespace }: { namespace: string }) =>
    `This token may not read all of ${showName(namespace)}, so it cannot tell what the copy would replace.`,
  changedMeanwhile:
    'Someone else changed the source or the destination meanwhile; nothing was written.',
  alreadySame: 'The destination holds the same already.',
  publishesSecret: ({ from }: { from: string }) =>
    `Anyone can read this key, and ${from} is a secret.`,
  exposes: ({
    from,
    to,
    kind,
    shownIn,
  }: {
    from: string;
    to: string;
    kind: 'secret' | 'private';
    shownIn: keyof typeof SHOWN;
  }) => `This puts the ${kind} ${from} in ${to}, where ${SHOWN[shownIn]}.`,
});
