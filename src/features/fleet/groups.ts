import { FIELD, type Field } from '../../core/conventions/catalogue';
import { entryOf, unique } from '../../core/values/collections';
import { bare } from '../../core/values/json';
import { showName, sortedEntries } from '../../core/values/text';
import { type Cell, type Guarded, stored } from '../../core/view';
import type { Agent } from './agent';
import { msg } from './messages';

/** The agents that share a tag, or a field's value. Those with none share the name `""`. */
export interface Group {
  key: string;
  name: string;
  agents: [Agent, ...Agent[]];
}

/** Its tags; `undefined` when what is stored is no list of them, which shows as no tags. */
export function tagsOf({ values }: Agent): string[] | undefined {
  const tags = values.get(FIELD.tags.key) ?? [];
  return FIELD.tags.type.isValid(tags) ? (tags as string[]) : undefined;
}

/** In the order of their names. An agent is in the group of each of its tags. */
export function groupsBy({ key }: Field, agents: readonly Agent[]): Group[] {
  const members = new Map<string, Agent[]>();
  for (const agent of agents) {
    const names = key === FIELD.tags.key ? tagsOf(agent) : [bare(agent.values.get(key) ?? '')];
    for (const name of names?.length ? unique(names) : [''])
      entryOf(members, name, () => []).push(agent);
  }
  return sortedEntries(members).map(([name, agents]) => ({ key, name, agents }) as Group);
}

export function groupCell({ key, name, agents }: Group): Cell {
  if (name === '') return { text: msg.noGroup, piped: '', colour: 'dim' };
  return {
    text: showName(name),
    piped: name,
    of: [{ namespace: agents[0].uuid, key, value: name }],
  };
}

export function groupAsJson({ key, name, agents }: Group): Guarded<unknown> {
  return stored(agents[0].uuid, key, name || undefined);
}
