import { command } from '../define';
import { WRITE } from '../options';

export const autoLocation = command({
  name: 'auto-location',
  summary: 'Show or switch the cron that overwrites regions every hour',
  description:
    'While it is on, a region or coordinates that you set on an online agent last an hour at most.',
  arguments: [{ usage: '[state]', help: 'leave it out to see the state', choices: ['on', 'off'] }],
  options: WRITE,
  examples: ['ngkv agent auto-location', 'ngkv agent auto-location off'],
}).runs(async () => (await import('./auto-location.run')).autoLocation);
