import type { CommandSpec } from '../spec';
import { AGENT } from './agents';
import { HISTORY_COMMANDS, SETUP_COMMANDS } from './local';
import { MANIFEST_COMMANDS } from './manifests';
import { FRONTEND, LIMIT_COMMANDS, SNAPSHOT_INTERVAL } from './server';
import { GLOBAL_OPTIONS } from './shared';
import { KEYS, NS } from './store';

const GROUPS = {
  'The store:': [AGENT, LIMIT_COMMANDS, SNAPSHOT_INTERVAL, FRONTEND, KEYS, NS],
  'Configuration as code:': MANIFEST_COMMANDS,
  'Undoing:': HISTORY_COMMANDS,
  'Setting up:': SETUP_COMMANDS,
};

export const ROOT: CommandSpec = {
  name: 'ngkv',
  summary:
    "Administer a NodeGet server's key-value store, with every special key checked before it is written",
  options: GLOBAL_OPTIONS,
  commands: Object.entries(GROUPS).flatMap(([group, commands]) =>
    commands.map((command) => ({ ...command, group })),
  ),
  examples: [
    'ngkv sandbox --demo',
    'ngkv context add prod --url https://nodeget.example.com',
    'ngkv agent list --due 14d',
    'ngkv limits set task 7d',
  ],
};
