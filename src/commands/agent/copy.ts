import { command } from '../define';
import { agentArgument, DELETED, PREPARE, WRITE } from '../options';

export const copy = command({
  name: 'copy',
  summary: "Copy one agent's metadata, private keys and limits to another",
  description:
    "Third parties' metadata_* keys go along. Price, currency and cycle are copied as one bill. " +
    'Other keys that only the second agent has are kept.',
  arguments: [agentArgument('<from>', 'the old agent'), agentArgument('<to>', 'the new agent')],
  options: [DELETED, PREPARE, ...WRITE],
  examples: ['ngkv agent copy oslo-1 0f8fad5b-d9cb-469f-a165-70867728950e --create-ns'],
}).runs(async () => (await import('./copy.run')).copy);
