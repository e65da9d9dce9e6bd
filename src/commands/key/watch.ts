import { command } from '../define';
import { duration, NAMESPACE } from '../options';
import { PREFIX } from './list';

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
