import { command } from '../define';
import { AGENTS, OUTPUT, REPLACE, SECRETS, SELECTION } from '../options';

export const exportAgents = command({
  name: 'export',
  summary: 'Write agents as a workbook or as CSV, for a spreadsheet',
  description:
    'A file named .xlsx gets a workbook, and one named .ics a calendar of expiry days. ' +
    'Any other, and standard output, get CSV.',
  arguments: [AGENTS],
  options: [
    OUTPUT,
    REPLACE,
    SECRETS,
    {
      flags: '--no-baseline',
      help: 'leave out the column by which an import tells edits from old values',
    },
    ...SELECTION,
  ],
  examples: [
    'ngkv agent export -o fleet.xlsx',
    'ngkv agent export -o fleet.csv',
    'ngkv agent export -o due.ics',
  ],
}).runs(async () => (await import('./export.run')).exportAgents);
