import type { NamespaceKind } from '../../core/conventions/namespaces';
import { messages } from '../../core/language';

export const msg = messages('ns', {
  // Column titles and cells
  name: 'name',
  kind: 'kind',
  agent: 'agent',
  ofKind: ({ kind }: { kind: NamespaceKind }) => kind,

  none: 'No namespaces are listed. Create one: ngkv ns create global',
  finishCreating: 'Run it again with --if-absent to finish it.',
  finishDeleting: 'Run it again, for the namespaces that remain, to finish it.',
});
