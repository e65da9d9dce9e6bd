import { command } from '../define';
import { AGENTS, OUTPUT, REPLACE, SECRETS, SELECTION } from '../options';

export const exportAgents = command({
  name: 'export',
  summary: 'Export agents as an Excel workbook or as CSV',
  description:
    "The file's ending chooses the format: .xlsx is a workbook, and .ics is a calendar of " +
    'expiry dates. Any other file, and standard output, get CSV.',
  arguments: [AGENTS],
  options: [
    OUTPUT,
    REPLACE,
    SECRETS,
    {
      flags: '--no-baseline',
      help: 'leave out the column that lets an import see which cells you edited',
    },
    ...SELECTION,
  ],
  examples: [
    'ngkv agent export -o fleet.xlsx',
    'ngkv agent export -o fleet.csv',
    'ngkv agent export -o due.ics',
  ],
}).runs(async () => (await import('./export.run')).exportAgents);
