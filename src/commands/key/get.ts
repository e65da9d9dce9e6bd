import { parsePointer } from '../../core/values/pointer';
import { command } from '../define';
import { KEY, NAMESPACE } from '../options';

export const PATH = {
  flags: '--path <pointer>',
  help: 'only this member of the value, as a JSON Pointer such as /hosts/0/port',
  parse: parsePointer,
} as const;

export const get = command({
  name: 'get',
  summary: "Print a key's value",
  description:
    'A string is printed without quotes, and any other value as JSON. The exit code is 3 if the key does not exist; a stored null counts as a value.',
  arguments: [NAMESPACE, KEY],
  options: [
    PATH,
    {
      flags: '--default <value>',
      help: 'print this when the key or member is absent',
      isValue: true,
    },
  ],
  examples: [
    'ngkv key get frontend_nodeget title',
    'ngkv key get global retries --default 3',
    'ngkv key get global cost_fx_cache_v1 --path /rates/EUR',
  ],
}).runs(async () => (await import('./get.run')).get);
