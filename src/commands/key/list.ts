import { command } from '../define';
import { NAMESPACE, SECRETS } from '../options';

export const PREFIX = {
  usage: '[prefix]',
  help: 'only keys that start with this',
  complete: 'key',
} as const;

export const list = command({
  name: 'list',
  summary: "List a namespace's keys",
  arguments: [NAMESPACE, PREFIX],
  options: [
    { flags: '--values', help: 'show the values too' },
    { flags: '--all', help: 'also show the key by which the server marks the namespace' },
    SECRETS,
  ],
  examples: [
    'ngkv key list global',
    'ngkv key list @oslo-1',
    'ngkv key list global database_limit_ --values --json',
  ],
}).runs(async () => (await import('./list.run')).list);
