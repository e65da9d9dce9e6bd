import { command } from '../define';
import { WRITE } from '../options';

export const autoLocation = command({
  name: 'auto-location',
  summary: 'Show or switch the cron that overwrites regions every hour',
  description:
    'While it is on, it overwrites within an hour any region or coordinates that you set on an online agent.',
  arguments: [
    {
      usage: '[state]',
      help: 'on or off; leave it out to see which it is',
      choices: ['on', 'off'],
    },
  ],
  options: WRITE,
  examples: ['ngkv agent auto-location', 'ngkv agent auto-location off'],
}).runs(async () => (await import('./auto-location.run')).autoLocation);
