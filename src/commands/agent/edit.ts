import { command } from '../define';
import { AGENTS, EXPIRE_FORMAT, SELECTION_TO_CHANGE, TIME_ZONE, WRITE } from '../options';

export const edit = command({
  name: 'edit',
  summary: 'Edit agents in a form, one after another',
  description:
    'If you select no agents, this opens the screen of `ngkv ui`. You review and ' +
    'save each agent on its own. Only the fields that you change are written, and saving ' +
    'stops if someone else has changed them meanwhile.',
  arguments: [AGENTS],
  options: [
    { flags: '--editor', help: 'edit each as YAML in $VISUAL or $EDITOR' },
    EXPIRE_FORMAT,
    TIME_ZONE,
    ...SELECTION_TO_CHANGE,
    ...WRITE,
  ],
  examples: [
    'ngkv agent edit',
    'ngkv agent edit --missing name',
    'ngkv agent edit oslo-1 --editor',
  ],
}).runs(async () => (await import('./edit.run')).edit);
