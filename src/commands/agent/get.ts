import { command } from '../define';
import { agentArgument, DELETED } from '../options';

export const get = command({
  name: 'get',
  summary: 'Show everything about one agent',
  arguments: [agentArgument('<agent>')],
  options: [DELETED],
  examples: ['ngkv agent get oslo-1', 'ngkv agent get oslo-1 --json'],
}).runs(async () => (await import('./get.run')).get);
