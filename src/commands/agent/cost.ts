import { command } from '../define';
import { AGENTS, SELECTION } from '../options';
import { IN_ONE_CURRENCY } from './currency-options';

export const cost = command({
  name: 'cost',
  summary: 'Show monthly and yearly totals, and what falls due next',
  description:
    'Costs follow the calendar: $69 a year is $5.75 a month. An agent counts until it is 30 ' +
    'days overdue, or until it expires if it is marked with --no-renew. ' +
    'In a pipe there are `total` rows (currency, monthly, yearly, agents), ' +
    "`group` rows (the group's name, then the same) and `due` rows (uuid, name, date, price, " +
    'currency).',
  arguments: [AGENTS],
  options: [
    ...IN_ONE_CURRENCY,
    {
      flags: '--by <field>',
      help: 'group the costs by this field',
      choices: ['tag', 'provider', 'region'],
    },
    ...SELECTION,
  ],
  examples: [
    'ngkv agent cost',
    'ngkv agent cost --in CNY --rate HKD=0.92 --by region',
    'ngkv agent cost --where tag=prod --json',
  ],
}).runs(async () => (await import('./cost.run')).cost);
