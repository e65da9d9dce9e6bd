import { command } from '../define';
import { SCOPE, WRITE } from '../options';

export const undo = command({
  name: 'undo',
  summary: 'Put back what a write changed',
  description:
    'Repeated, it walks further back through the writes made from this machine. It refuses when one of ' +
    'the keys has changed since; --skip-changed takes back the others. It never passes over a newer ' +
    'write that it cannot take back, such as a purge; give the ID of the older one then.',
  arguments: [
    {
      usage: '[id]',
      help: "the entry (default: this server's newest write that stands)",
      complete: 'history',
    },
  ],
  options: [
    ...SCOPE,
    {
      flags: '--skip-changed',
      help: 'leave the keys that have changed since, and take back the rest',
    },
    { flags: '--same-server', help: "the entry's address and this one lead to the same server" },
    ...WRITE,
  ],
  examples: ['ngkv undo --dry-run', 'ngkv undo --yes'],
}).runs(async () => (await import('./undo.run')).undo);
