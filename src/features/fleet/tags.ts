import { FIELD } from '../../core/conventions/catalogue';
import { valueInWords } from '../../core/conventions/values';
import { CliError, usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import { unique } from '../../core/values/collections';
import type { Json } from '../../core/values/json';
import { didYouMean } from '../../core/values/typos';
import { type Intent, set } from '../../plan/model';
import { type Agent, labelOf } from './agent';
import { type Group, groupsBy, tagsOf } from './groups';
import { msg } from './messages';

/** Each tag with the agents that have it, commonest first. */
export function countTags(agents: readonly Agent[]): Group[] {
  return groupsBy(FIELD.tags, agents)
    .filter(({ name }) => name !== '')
    .sort((a, b) => b.agents.length - a.agents.length);
}

export function brokenTagsNotes(agents: readonly Agent[]): Message[] {
  const broken = agents.filter((agent) => !tagsOf(agent)).map(labelOf);
  return broken.length > 0 ? [msg.brokenTags({ names: broken })] : [];
}

/** A name that `--tags` and `--where` would read back as this one tag. */
export function newTag(text: string): string {
  const tag = text.trim();
  if (tag === '' || /[,，]/.test(tag)) throw usageError(msg.notOneTag({ text }));
  return tag;
}

function tagsIn(texts: string[] = []): Json[] {
  return unique(texts.flatMap((text) => FIELD.tags.type.read(text) as string[]));
}

/** Tags after `--add-tag` and `--remove-tag`. */
export function retagged(before: Json, toAdd?: string[], toRemove?: string[]): Json[] {
  if (!Array.isArray(before)) {
    throw usageError(msg.tagsNotList({ value: valueInWords(undefined, before) }), msg.replaceTags);
  }
  const [added, removed] = [tagsIn(toAdd), tagsIn(toRemove)];
  return [...before, ...added.filter((tag) => !before.includes(tag))].filter(
    (tag) => !removed.includes(tag),
  );
}

export function renameIntents(agents: readonly Agent[], old: string, tag: string): Intent[] {
  return agents.flatMap((agent) => {
    const tags = tagsOf(agent);
    if (!tags?.includes(old)) return [];
    const value = unique(tags.map((each) => (each === old ? tag : each)));
    return set(agent.uuid, FIELD.tags.key, { value });
  });
}

export function noSuchTag(agents: readonly Agent[], tag: string): CliError {
  const names = countTags(agents).map(({ name }) => name);
  const hint = didYouMean(tag, names) ?? msg.listTags;
  return new CliError('not-found', msg.noSuchTag({ tag }), hint);
}
