import { command } from '../define';
import { agentArgument, DELETED, PREPARE, WRITE } from '../options';

export const copy = command({
  name: 'copy',
  summary: "Copy one agent's metadata, private keys and limits to another",
  description:
    'The metadata_* keys of third-party themes are copied too. Price, currency and cycle are ' +
    'always copied together. Other keys that only the second agent has are kept. ' +
    'The --no-renew mark is not copied.',
  arguments: [
    agentArgument('<from>', 'the agent to copy from'),
    agentArgument('<to>', 'the agent to copy to'),
  ],
  options: [DELETED, PREPARE, ...WRITE],
  examples: ['ngkv agent copy oslo-1 0f8fad5b-d9cb-469f-a165-70867728950e --create-ns'],
}).runs(async () => (await import('./copy.run')).copy);
