import { command, group } from '../define';
import { AGENT_OPTION, AGENTS, ALLOW_EMPTY, count, SELECTION, WRITE } from '../options';

export const list = command({
  name: 'list',
  summary: 'Count the agents that have each tag',
  arguments: [AGENTS],
  options: [
    { flags: '--at-least <n>', help: 'leave out rarer tags', parse: count() },
    ...SELECTION,
  ],
  examples: ['ngkv agent tag list', 'ngkv agent tag list --at-least 2'],
}).runs(async () => (await import('./tag.run')).list);

export const rename = command({
  name: 'rename',
  summary: "Rename a tag, keeping its place in each agent's list",
  description: 'With no selection it covers every agent. One that has both tags is left with one.',
  arguments: [
    { usage: '<old>', help: 'the tag as it is', complete: 'tag' },
    { usage: '<new>', help: 'its new name', complete: 'tag' },
  ],
  options: [AGENT_OPTION, ...SELECTION, ALLOW_EMPTY, ...WRITE],
  examples: ['ngkv agent tag rename prod production --yes'],
}).runs(async () => (await import('./tag.run')).rename);

export const tag = group({
  name: 'tag',
  summary: 'Count and rename tags',
  examples: ['ngkv agent tag list'],
  commands: [list, rename],
});
