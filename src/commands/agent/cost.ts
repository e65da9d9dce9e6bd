import { command } from '../define';
import { AGENTS, SELECTION } from '../options';

export const cost = command({
  name: 'cost',
  summary: 'Show monthly and yearly totals per currency, and what falls due next',
  description:
    'A month costs price / cycle × 30, and a year twelve such months. Expired agents count as 0. ' +
    'A pipe gets `total` rows (currency, monthly, yearly, agents), then `due` rows (uuid, name, date, price, currency).',
  arguments: [AGENTS],
  options: SELECTION,
  examples: ['ngkv agent cost', 'ngkv agent cost --where tag=prod --json'],
}).runs(async () => (await import('./cost.run')).cost);
