import { command } from '../define';
import { DELETED, ENCODING, EXPIRE_FORMAT, PREPARE, WRITE } from '../options';

export const importAgents = command({
  name: 'import',
  summary: "Set agents' metadata from CSV",
  description:
    'Rows are matched by the uuid column, or by name when there is none. A missing column and an empty cell change nothing.',
  arguments: [{ usage: '<file>', help: 'a CSV file, or - for standard input', complete: 'file' }],
  options: [ENCODING, EXPIRE_FORMAT, DELETED, PREPARE, ...WRITE],
  examples: ['ngkv agent import fleet.csv --dry-run', 'ngkv agent import fleet.csv --yes'],
}).runs(async () => (await import('./import.run')).importAgents);
