import { command } from '../define';
import { duration, NAMESPACE, SECRETS } from '../options';

const PREFIX = {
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
    { flags: '--all', help: 'show the namespace marker too' },
    SECRETS,
  ],
  examples: [
    'ngkv key list global',
    'ngkv key list @oslo-1',
    'ngkv key list global database_limit_ --values --json',
  ],
}).runs(async () => (await import('./list.run')).list);

export const watch = command({
  name: 'watch',
  summary: 'Print a line for each change, until Ctrl-C',
  description:
    'It polls, so a change that is reverted within one interval is not seen. With --json it prints JSON Lines.',
  arguments: [NAMESPACE, PREFIX],
  options: [
    {
      flags: '--interval <duration>',
      help: 'time between polls (default 2s)',
      parse: duration(50),
    },
  ],
  examples: [
    'ngkv key watch global',
    'ngkv key watch global database_limit_ --interval 10s --json',
  ],
}).runs(async () => (await import('./watch.run')).watch);
