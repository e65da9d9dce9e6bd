import { messages } from '../../core/language';

export const msg = messages('tracking', {
  unusable: ({ path, why }: { path: string; why: string }) => `Cannot use ${path}. ${why}`,
  deleteIt: 'Delete that file to take a new starting point.',
  cannotReadAnyKey: 'This token may not read any key to track.',
  nothingMatches: 'Nothing matches --only.',
  listNamespaces: 'List the namespaces: ngkv ns list',
});
