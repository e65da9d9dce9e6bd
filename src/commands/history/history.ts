import { command } from '../define';
import { count, ONLY } from '../options';

export const history = command({
  name: 'history',
  summary: 'List the changes recorded on this machine, or show one',
  description:
    'It covers every server, unless --context or --url names one. In a pipe, the columns are ' +
    'the ID, the time, the server, the command, the number of changes, the state and what ' +
    'changed.',
  arguments: [{ usage: '[id]', help: 'the entry to show', complete: 'history' }],
  options: [
    { flags: '-n, --limit <n>', help: 'only the newest N entries', parse: count() },
    { flags: '--since <duration>', help: 'only entries newer than this, such as 2h or 7d' },
    {
      flags: '--agent <agent>',
      help: "only changes to this agent's keys",
      repeats: true,
      complete: 'agent',
    },
    ONLY,
    { flags: '--secrets', help: 'show secret values, and private ones in the list' },
  ],
  examples: ['ngkv history -n 10', 'ngkv history --since 1d --only global', 'ngkv history --json'],
}).runs(async () => (await import('./history.run')).history);
