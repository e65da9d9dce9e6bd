import { command } from '../define';
import { agentArgument, WRITE } from '../options';

export const move = command({
  name: 'move',
  summary: 'Move an agent to another place in the list',
  description:
    "It changes as few order values as it can, and gives the agent one that differs from both its neighbours'.",
  arguments: [agentArgument('<agent>')],
  options: [
    { flags: '--before <other>', help: 'just before this agent', complete: 'agent' },
    { flags: '--after <other>', help: 'just after this agent', complete: 'agent' },
    { flags: '--first', help: 'at the top' },
    { flags: '--last', help: 'at the bottom' },
    ...WRITE,
  ],
  examples: ['ngkv agent move oslo-1 --first', 'ngkv agent move oslo-1 --after tokyo-1'],
}).runs(async () => (await import('./move.run')).move);
