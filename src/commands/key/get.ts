import { command } from '../define';
import { KEY, NAMESPACE } from '../options';

export const get = command({
  name: 'get',
  summary: "Print a key's value",
  description:
    'A string prints bare and anything else as JSON. An absent key is exit 3; a stored null is not.',
  arguments: [NAMESPACE, KEY],
  options: [
    { flags: '--default <value>', help: 'print this when the key is absent', isValue: true },
  ],
  examples: ['ngkv key get frontend_nodeget title', 'ngkv key get global retries --default 3'],
}).runs(async () => (await import('./get.run')).get);
