import { LIMITS } from '../../core/conventions/catalogue';
import { command } from '../define';
import { AGENT_OPTION, count, SELECTION_TO_CHANGE, WRITE } from '../options';

export const purge = command({
  name: 'purge',
  summary: 'Delete monitoring rows that are older than the retention limits',
  description:
    'This cannot be undone. It covers every agent, deleted ones too. Age is counted back from' +
    " the agent's newest row that is not in the future, so an offline agent keeps its last " +
    "rows. Where an agent's limit differs from the global one, the longer is used.",
  options: [
    {
      flags: '--only <name...>',
      help: 'only these tables',
      complete: LIMITS.flatMap(({ name, fallback }) => (fallback ? [] : name)),
    },
    {
      flags: '--older-than <duration>',
      help: 'delete rows older than this, whatever the stored limits say',
    },
    {
      flags: '--max-records <n>',
      help: 'also keep only the newest N rows per agent and table',
      parse: count(),
    },
    {
      flags: '--prefer <whose>',
      help: 'the limit to use where an agent has its own and there is a global one',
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
