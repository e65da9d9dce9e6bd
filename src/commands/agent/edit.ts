import { command } from '../define';
import { agentArgument, DELETED, EXPIRE_FORMAT, PREPARE, WRITE } from '../options';

export const edit = command({
  name: 'edit',
  summary: "Edit an agent's metadata in a form",
  description:
    'It shows the changes before saving, writes only those, and stops if someone else changed one meanwhile.',
  arguments: [agentArgument('[agent]', 'the agent; without one, a list to search')],
  options: [
    { flags: '--editor', help: 'edit it as YAML in $VISUAL or $EDITOR' },
    EXPIRE_FORMAT,
    DELETED,
    PREPARE,
    ...WRITE,
  ],
  examples: ['ngkv agent edit', 'ngkv agent edit oslo-1 --editor'],
}).runs(async () => (await import('./edit.run')).edit);
