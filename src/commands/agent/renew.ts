import { command } from '../define';
import { AGENTS, count, EXPIRE_FORMAT, SELECTION_TO_CHANGE, TIME_ZONE, WRITE } from '../options';
import { IN_ONE_CURRENCY } from './currency-options';

export const renew = command({
  name: 'renew',
  summary: 'Extend expiry dates by a billing cycle, and show what is to be paid',
  description:
    'The cycle is added to the stored date, or to today if there is none. A cycle of whole ' +
    'months or years follows the calendar; any other is added as days. Agents that are paid ' +
    'for once, or never expire, are skipped. So are those marked with --no-renew, unless you ' +
    'name them.',
  arguments: [AGENTS],
  options: [
    {
      flags: '--cycles <n>',
      help: "add this many of the agent's cycles (default 1)",
      parse: count(),
      conflicts: ['months'],
    },
    { flags: '--months <n>', help: 'add calendar months, whatever the cycle', parse: count() },
    {
      flags: '--by-days',
      help: "add the cycle's days, as the dashboard does",
      conflicts: ['months'],
    },
    { flags: '--from-today', help: 'count from today for agents that have already expired' },
    {
      ...TIME_ZONE,
      help: "the time zone for today's date, such as Asia/Shanghai (default: this machine's)",
    },
    ...IN_ONE_CURRENCY,
    EXPIRE_FORMAT,
    ...SELECTION_TO_CHANGE,
    ...WRITE,
  ],
  examples: [
    'ngkv agent renew oslo-1',
    'ngkv agent renew --due 7d --yes',
    'ngkv agent renew --due 30d --in CNY --dry-run',
    'ngkv agent renew new-york-1 --from-today',
  ],
}).runs(async () => (await import('./renew.run')).renew);
