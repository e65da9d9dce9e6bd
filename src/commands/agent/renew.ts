import { command } from '../define';
import { AGENTS, count, EXPIRE_FORMAT, SELECTION_TO_CHANGE, WRITE } from '../options';

export const renew = command({
  name: 'renew',
  summary: 'Move expiry dates on, by billing cycles or calendar months',
  description:
    'It adds to the stored date, as the dashboard does. An agent with no date starts from today (UTC).',
  arguments: [AGENTS],
  options: [
    {
      flags: '--cycles <n>',
      help: "add this many of the agent's cycles (default 1)",
      parse: count(),
      conflicts: ['months'],
    },
    { flags: '--months <n>', help: 'add calendar months', parse: count() },
    EXPIRE_FORMAT,
    ...SELECTION_TO_CHANGE,
    ...WRITE,
  ],
  examples: ['ngkv agent renew oslo-1', 'ngkv agent renew --due 7d --yes'],
}).runs(async () => (await import('./renew.run')).renew);
