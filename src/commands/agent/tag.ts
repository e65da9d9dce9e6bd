import { command, group } from '../define';
import { AGENT_OPTION, AGENTS, ALLOW_EMPTY, count, SELECTION, WRITE } from '../options';

export const list = command({
  name: 'list',
  summary: 'Count the agents that have each tag',
  arguments: [AGENTS],
  options: [
    {
      flags: '--at-least <n>',
      help: 'only tags that at least this many agents have',
      parse: count(),
    },
    ...SELECTION,
  ],
  examples: ['ngkv agent tag list', 'ngkv agent tag list --at-least 2'],
}).runs(async () => (await import('./tag.run')).list);

export const rename = command({
  name: 'rename',
  summary: "Rename a tag, keeping its place in each agent's list",
  description:
    'If you select no agents, the tag is renamed on all of them. An agent that has both tags keeps only the new one.',
  arguments: [
    { usage: '<old>', help: 'the tag to rename', complete: 'tag' },
    { usage: '<new>', help: 'its new name', complete: 'tag' },
  ],
  options: [AGENT_OPTION, ...SELECTION, ALLOW_EMPTY, ...WRITE],
  examples: ['ngkv agent tag rename prod production --yes'],
}).runs(async () => (await import('./tag.run')).rename);

export const tag = group({
  name: 'tag',
  summary: 'Count and rename tags',
  insteadOf: {
    add: 'ngkv agent set AGENT --add-tag TAG',
    set: 'ngkv agent set AGENT --tags TAG,TAG',
    ...Object.fromEntries(
      ['remove', 'rm', 'delete', 'del'].map((word) => [
        word,
        'ngkv agent set AGENT --remove-tag TAG',
      ]),
    ),
  },
  examples: ['ngkv agent tag list'],
  commands: [list, rename],
});
