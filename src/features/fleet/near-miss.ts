import { isPrivate, ruleNamed } from '../../core/conventions/catalogue';
import type { Secrets } from '../../core/conventions/secrets';
import { unique } from '../../core/values/collections';
import { matchesGlob } from '../../core/values/text';
import { closest } from '../../core/values/typos';
import type { Agent } from './agent';
import type { AgentColumn } from './columns';

function numbersIn(text: string): string {
  return (text.match(/\d+/g) ?? []).map(Number).join();
}

/** The texts that `typed` could be a typo for. `hk-05` is close to `hk-01`, but means another. */
export function withSameNumbers(typed: string, texts: string[]): string[] {
  const numbers = numbersIn(typed);
  return texts.filter((text) => numbers === '' || numbersIn(text) === numbers);
}

/** The agent's free text in this column, without anything that may be a secret. */
function suggestable(column: AgentColumn, agent: Agent, now: number, secrets: Secrets): string[] {
  const { key = column.name } = column;
  const value = column.value(agent, now);
  const isOthersPrivateKey = isPrivate(agent.uuid, key) && !ruleNamed(key);
  if (isOthersPrivateKey || secrets.covers(agent.uuid, key, value)) return [];
  return [value].flat().filter((each) => typeof each === 'string');
}

/** The value that some agent has, and that was probably meant by one that no agent has. */
export function valueMeant(
  column: AgentColumn,
  typed: string,
  agents: Agent[],
  now: number,
  secrets: Secrets,
): string | undefined {
  // Codes, numbers and dates are all close to each other.
  const isFreeText = ['text', 'list'].includes(column.type?.kind ?? 'text');
  if (!isFreeText || column.fold || column.hidesValues) return undefined;
  const held = unique(agents.flatMap((agent) => suggestable(column, agent, now, secrets)));
  const pattern = typed.toLowerCase();
  const inOtherCase = held.find((text) => matchesGlob(pattern, text.toLowerCase()));
  const typos = Math.min(2, Math.floor(typed.length / 4));
  return inOtherCase ?? closest(typed, withSameNumbers(typed, held), typos);
}
