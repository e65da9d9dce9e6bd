import { command } from '../define';
import { CREATE_NS, KEY, NAMESPACE, WRITE } from '../options';
import { TYPE } from './set';

export const edit = command({
  name: 'edit',
  summary: 'Edit a value in $VISUAL or $EDITOR',
  description:
    'If the value is invalid, the editor opens again. If it cannot be saved, your text is kept in a file.',
  arguments: [NAMESPACE, KEY],
  options: [TYPE, CREATE_NS, ...WRITE],
  examples: ['ngkv key edit frontend_nodeget custom_head'],
}).runs(async () => (await import('./edit.run')).edit);
