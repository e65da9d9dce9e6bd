import { command } from '../define';
import { AGENTS, ALLOW_EMPTY, agentArgument, PREPARE, SELECTION, WRITE } from '../options';

const RETIRING = [
  { flags: '--purge', help: 'delete its monitoring rows and traffic snapshots too' },
  { flags: '--force', help: 'retire it even if it is online' },
] as const;

export const retire = command({
  name: 'retire',
  summary: 'Remove agents from the server permanently',
  description:
    "It deletes each agent's own token, takes the agent out of crons, marks it deleted and " +
    'deletes its namespace, in that order. It needs the super token. Undo brings back only ' +
    'the namespace.',
  arguments: [AGENTS],
  options: [...RETIRING, ...SELECTION, ALLOW_EMPTY, ...WRITE],
  examples: [
    'ngkv agent retire paris-1 --dry-run',
    'ngkv agent retire --offline 30d --purge --yes',
  ],
}).runs(async () => (await import('./retire.run')).retire);

export const replace = command({
  name: 'replace',
  summary: "Give a new machine an old one's metadata, limits and crons, and retire the old one",
  description:
    'The new machine keeps its own bill, expiry, provider and region, where it has them.',
  arguments: [
    agentArgument('<old>', 'the agent to retire'),
    agentArgument('<new>', 'the agent that takes its place'),
  ],
  options: [...RETIRING, PREPARE, ...WRITE],
  examples: ['ngkv agent replace paris-1 vps-7f3a --yes'],
}).runs(async () => (await import('./retire.run')).replace);
