import { command } from '../define';
import { AGENTS, count, EXPIRE_FORMAT, SELECTION_TO_CHANGE, TIME_ZONE, WRITE } from '../options';
import { IN_ONE_CURRENCY } from './currency-options';

export const renew = command({
  name: 'renew',
  summary: 'Move expiry dates on by a billing cycle, and say what is to be paid',
  description:
    'It adds to the stored date, or to today if there is none. A cycle that means months or ' +
    'years goes by the calendar, and any other by days. What is paid for once, or never expires, ' +
    'is passed over.',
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
    { flags: '--from-today', help: 'restart those that have lapsed from today' },
    { ...TIME_ZONE, help: "whose day today is, such as Asia/Shanghai (default: this machine's)" },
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
