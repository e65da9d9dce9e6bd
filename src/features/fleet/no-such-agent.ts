import { CliError, usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import { showName } from '../../core/values/text';
import { didYouMean } from '../../core/values/typos';
import { type Agent, labelOf } from './agent';
import { msg } from './messages';
import { withSameNumbers } from './near-miss';

export class NoSuchAgent extends CliError {
  constructor(
    readonly typed: string,
    hint: Message,
  ) {
    super('not-found', msg.noSuchAgent({ name: typed }), hint);
  }
}

export function ambiguousName(name: string, agents: readonly Agent[]): CliError {
  return usageError(
    msg.ambiguousName({ name, count: agents.length }),
    msg.nameByUuid,
    agents.map((each) => `${each.uuid}  ${showName(labelOf(each))}`),
  );
}

/** What a name that selects none of these agents may have meant. */
export function nameHint(name: string, agents: readonly Agent[]): Message {
  const wanted = name.toLowerCase();
  const hosted = agents.filter(({ hostname }) => hostname?.toLowerCase() === wanted).map(labelOf);
  if (hosted.length > 0) return msg.isHostName({ names: hosted });
  const labels = agents.map(labelOf);
  const containing = labels.filter((label) => label.toLowerCase().includes(wanted));
  if (containing.length > 0) return msg.didYouMean({ names: containing });
  return didYouMean(name, withSameNumbers(name, labels)) ?? msg.listAgents;
}
