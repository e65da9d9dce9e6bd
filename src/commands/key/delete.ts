import { command } from '../define';
import { NAMESPACE, WRITE } from '../options';

export const del = command({
  name: 'del',
  summary: 'Delete keys',
  description: 'Deleting an absent key is no error.',
  arguments: [NAMESPACE, { usage: '[key...]', help: 'the keys', complete: 'key' }],
  options: [
    { flags: '--prefix <prefix>', help: 'delete every key that starts with this', complete: 'key' },
    ...WRITE,
  ],
  examples: [
    'ngkv key del frontend_nodeget description',
    'ngkv key del global --prefix tmp_ --yes',
  ],
}).runs(async () => (await import('./delete.run')).del);
