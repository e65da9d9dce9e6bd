import { command } from '../define';
import { NAMESPACE, WRITE } from '../options';
import { PATH } from './get';

export const del = command({
  name: 'del',
  summary: 'Delete keys',
  description: 'It is not an error if the key or member does not exist.',
  arguments: [NAMESPACE, { usage: '[key...]', help: 'the keys', complete: 'key' }],
  options: [
    { flags: '--prefix <prefix>', help: 'delete every key that starts with this', complete: 'key' },
    { ...PATH, conflicts: ['prefix'] },
    ...WRITE,
  ],
  examples: [
    'ngkv key del frontend_nodeget description',
    'ngkv key del global --prefix tmp_ --yes',
    'ngkv key del @oslo-1 metadata_tags --path /0',
  ],
}).runs(async () => (await import('./delete.run')).del);
