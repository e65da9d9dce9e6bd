import { command } from '../define';
import { AGENTS, SELECTION } from '../options';

export const cost = command({
  name: 'cost',
  summary: 'Show monthly and yearly totals, and what falls due next',
  description:
    'Costs go by the calendar: $69 a year is $5.75 a month. An agent counts until it is 30 days ' +
    'overdue. A pipe gets `total` rows (currency, monthly, yearly, agents), `group` rows (the ' +
    "group's name, then the same) and `due` rows (uuid, name, date, price, currency).",
  arguments: [AGENTS],
  options: [
    {
      flags: '--in <currency>',
      help: "give one total in this currency, by the dashboard's stored rates",
      complete: ['CNY', 'USD', 'EUR', 'GBP'],
    },
    {
      flags: '--rate <currency=rate>',
      help: 'what one unit is worth in that currency, such as HKD=0.92',
      repeats: true,
    },
    { flags: '--by <field>', help: 'group the costs', choices: ['tag', 'provider', 'region'] },
    ...SELECTION,
  ],
  examples: [
    'ngkv agent cost',
    'ngkv agent cost --in CNY --rate HKD=0.92 --by region',
    'ngkv agent cost --where tag=prod --json',
  ],
}).runs(async () => (await import('./cost.run')).cost);
