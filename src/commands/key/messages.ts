import { durationInWords } from '../../core/conventions/durations';
import { messages } from '../../core/language';
import { plural, quote, showName, someOf } from '../../core/values/text';

export const msg = messages('key', {
  // Column titles
  namespace: 'namespace',
  key: 'key',
  path: 'path',
  value: 'value',

  // list
  noKeys: 'No keys.',
  readsOnlySome: ({ namespace }: { namespace: string }) =>
    `This token may read only some keys of ${showName(namespace)}; there may be others.`,

  // del
  keysOrPrefix: 'Give either keys or --prefix.',
  pathTakesOne: '--path takes one key.',
  cannotReadPrefix: ({ path }: { path: string }) =>
    `This token may not read ${path}, so it cannot tell which keys to delete.`,
  deletesByPrefix: ({ count, prefix }: { count: number; prefix: string }) =>
    `This deletes ${plural(count, 'key')} by the prefix ${quote(prefix)}.`,
  nothingToDelete: ({ namespace }: { namespace: string }) =>
    `Nothing to delete in ${showName(namespace)}.`,

  // edit
  howToCreate: 'Add --create-ns to create it.',
  emptyDraft: ({ command }: { command: string }) =>
    `The draft is empty, so the key is left as it is. To delete it: ${command}`,

  // find
  nameNamespaces: 'Name those to search: ngkv key find TEXT global',
  partlySearched: ({ namespaces }: { namespaces: string[] }) =>
    `This token may not read all of ${someOf(namespaces)}.`,
  seesOnlySome: 'This token sees only some namespaces; the others were not searched.',
  skippedSecrets: ({ count }: { count: number }) =>
    `Did not search ${plural(count, 'secret value')}; add --secrets to search them too.`,
  noMatches: 'Nothing matches.',

  // watch
  watching: ({ path, interval }: { path: string; interval: number }) =>
    `Watching ${path} every ${durationInWords(interval)}. Ctrl-C stops.`,
  sides: ({ sides }: { sides: string[] }) => sides.join(' → '),
  stillWatching: 'Still watching.',
  op: ({ op }: { op: 'set' | 'delete' }) => op,
});
