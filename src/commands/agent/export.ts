import { command } from '../define';
import { AGENTS, OUTPUT, SECRETS, SELECTION } from '../options';

export const exportAgents = command({
  name: 'export',
  summary: 'Write agents as CSV for a spreadsheet',
  arguments: [AGENTS],
  options: [OUTPUT, SECRETS, ...SELECTION],
  examples: ['ngkv agent export -o fleet.csv'],
}).runs(async () => (await import('./export.run')).exportAgents);
