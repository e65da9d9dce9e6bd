import { DATE_ORDERS } from '../../core/conventions/dates';
import { command } from '../define';
import { DELETED, ENCODING, EXPIRE_FORMAT, PREPARE, TIME_ZONE, WRITE } from '../options';

export const importAgents = command({
  name: 'import',
  summary: "Set agents' fields from a spreadsheet, Komari or Nezha",
  description:
    'Rows are matched to agents by UUID, name or host name. A missing column or an empty cell' +
    ' changes nothing. A sheet that ngkv exported does not overwrite what has changed on the ' +
    'server since.',
  arguments: [
    {
      usage: '<file>',
      help: "an .xlsx or CSV file, Komari's or Nezha's list in JSON, or - for standard input",
      complete: 'file',
    },
  ],
  options: [
    {
      flags: '--map <header=field>',
      help: 'what a column holds, such as Notes=remark or Amount=ignore',
      repeats: true,
    },
    { flags: '--skip-unknown', help: 'skip rows that match no agent, and list them' },
    { flags: '--overwrite', help: 'let an exported sheet overwrite newer values, to restore it' },
    {
      flags: '--date-order <order>',
      help: 'how to read 03/04/2027 when no other date settles it',
      choices: DATE_ORDERS,
    },
    TIME_ZONE,
    { flags: '--sheet <name>', help: 'the sheet to read, if the workbook has several' },
    ENCODING,
    EXPIRE_FORMAT,
    DELETED,
    PREPARE,
    ...WRITE,
  ],
  examples: ['ngkv agent import fleet.csv --dry-run', 'ngkv agent import fleet.csv --yes'],
}).runs(async () => (await import('./import.run')).importAgents);
