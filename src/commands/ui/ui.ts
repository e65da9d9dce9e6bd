import { command } from '../define';
import { AGENTS, SELECTION } from '../options';

export const ui = command({
  name: 'ui',
  summary: 'Browse and edit agents on a screen that stays open',
  description:
    'The list refreshes by itself. One key edits, renews, tags or hides agents, and ? lists all ' +
    'the keys. Each change shows its plan and asks before it is sent, and is recorded in the ' +
    'history like the same command.',
  arguments: [AGENTS],
  options: SELECTION,
  examples: ['ngkv ui', 'ngkv ui --due 30d', 'ngkv ui --where tag=prod'],
}).runs(async () => (await import('./ui.run')).ui);
