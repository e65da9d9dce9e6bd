import { command } from '../define';
import { AGENTS, SELECTION } from '../options';

export const list = command({
  name: 'list',
  summary: 'List agents',
  description:
    'In a pipe, the columns are uuid, name, tags, region, price, price_unit, price_cycle, ' +
    'expire_time and hidden. --json gives every field as it is stored. --columns chooses ' +
    'others.',
  arguments: [AGENTS],
  options: [
    {
      flags: '--sort <field>',
      help: 'sort by this field (default: order, then name; with --due, the expiry date)',
      complete: 'column',
    },
    { flags: '--reverse', help: 'reverse the order' },
    {
      flags: '--columns <a,b>',
      help: 'fields to show, such as name,hostname,last_seen,cost',
      complete: 'column',
    },
    { flags: '-q, --quiet', help: 'print UUIDs only' },
    { flags: '--exit-code', help: 'exit with 8 if any agent is listed, for reminder scripts' },
    ...SELECTION,
  ],
  examples: [
    'ngkv agent list',
    'ngkv agent list --due 14d',
    'ngkv agent list --offline 7d --columns name,hostname,last_seen,cost',
    'ngkv agent list --where region=JP,HK --search prod',
  ],
}).runs(async () => (await import('./list.run')).list);
