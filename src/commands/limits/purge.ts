import { LIMITS } from '../../core/conventions/catalogue';
import { command } from '../define';
import { AGENT_OPTION, count, SELECTION_TO_CHANGE, WRITE } from '../options';

export const purge = command({
  name: 'purge',
  summary: 'Delete the monitoring rows that the limits say should be gone',
  description:
    "This cannot be undone. It covers every agent, deleted ones too. Each window ends at the agent's " +
    'newest row that is not in the future, so an agent that went offline keeps its last window. Where ' +
    "an agent's limit and global's differ, it keeps the longer.",
  options: [
    {
      flags: '--only <name...>',
      help: 'only these tables',
      complete: LIMITS.flatMap(({ name, fallback }) => (fallback ? [] : name)),
    },
    { flags: '--older-than <duration>', help: 'use this in place of the stored limits' },
    {
      flags: '--max-records <n>',
      help: 'also keep only the newest N rows per agent and table',
      parse: count(),
    },
    {
      flags: '--prefer <whose>',
      help: 'the limit to use where both are set',
      choices: ['agent', 'global'],
      conflicts: ['olderThan'],
    },
    AGENT_OPTION,
    ...SELECTION_TO_CHANGE,
    ...WRITE,
  ],
  examples: [
    'ngkv limits purge --dry-run',
    'ngkv limits purge --yes',
    'ngkv limits purge --only task --max-records 1000 --yes',
  ],
}).runs(async () => (await import('./purge.run')).purge);
