import { FIELD } from '../../core/conventions/catalogue';
import { command } from '../define';
import { AGENTS, SELECTION_TO_CHANGE, WRITE } from '../options';
import { FIELD_OPTIONS, VALUE_OPTIONS } from './set';

export const INSTALLING = [
  {
    flags: '--server-ws <url>',
    help: "the address that the agent connects to (default: global/agent_config_ws_url, or else the server's)",
    isValue: true,
  },
  {
    flags: '--format <format>',
    help: "print the install command (the default), or the agent's configuration file",
    choices: ['command', 'config'],
  },
] as const;

export const add = command({
  name: 'add',
  summary: 'Add a machine, and print the command that installs its agent',
  description:
    "It makes the UUID, the fields and the agent's own token, and puts the agent last in the list. " +
    'The token is printed once, and saved nowhere. It needs the super token.',
  arguments: [{ usage: '<name>', help: 'the name of the new agent' }],
  options: [
    {
      flags: '--like <agent>',
      help: "give it this agent's tags and limits, and add it to this agent's crons",
      complete: 'agent',
    },
    ...INSTALLING,
    ...FIELD_OPTIONS.filter(({ field }) => field !== FIELD.name.key),
    ...VALUE_OPTIONS,
    ...WRITE,
  ],
  insteadOf: { '--note': '--remark', '--notes': '--remark', '--tag': '--add-tag' },
  examples: [
    "ngkv agent add lima-1 --region PE --price '$30/yr' --expires +1y --like oslo-1",
    'ngkv agent add lima-2 --server-ws wss://nodeget.example.com --format config',
  ],
}).runs(async () => (await import('./add.run')).add);

export const reissue = command({
  name: 'reissue',
  summary: 'Give agents new tokens, and print their install commands',
  description:
    'Use it after a token has leaked, or after the database was lost. It asks before it deletes ' +
    'an old token. Stop the agent first, because one that uses a deleted token floods the server ' +
    'with connections. It needs the super token.',
  arguments: [AGENTS],
  options: [...INSTALLING, ...SELECTION_TO_CHANGE, ...WRITE],
  examples: [
    'ngkv agent reissue oslo-1 --yes',
    'ngkv agent reissue --where tag=staging --format config --dry-run',
  ],
}).runs(async () => (await import('./add.run')).reissue);
