import { command } from '../define';
import { SCOPE, WRITE } from '../options';

export const undo = command({
  name: 'undo',
  summary: 'Undo a write, and restore the earlier values',
  description:
    'Each run undoes one more of the writes made from this machine. It refuses if one of the ' +
    'keys has changed since; --skip-changed undoes the others. It stops at a write that ' +
    'cannot be undone, such as a purge; to undo an older one, give its ID.',
  arguments: [
    {
      usage: '[id]',
      help: 'the history entry (default: the newest write to this server that is not undone)',
      complete: 'history',
    },
  ],
  options: [
    ...SCOPE,
    {
      flags: '--skip-changed',
      help: 'skip the keys that have changed since, and undo the rest',
    },
    {
      flags: '--same-server',
      help: 'confirm that the entry was made on this server, under another address',
    },
    ...WRITE,
  ],
  examples: ['ngkv undo --dry-run', 'ngkv undo --yes'],
}).runs(async () => (await import('./undo.run')).undo);
