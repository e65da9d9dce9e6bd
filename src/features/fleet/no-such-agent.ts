import { CliError, usageError } from '../../core/errors';
import { didYouMean, quote, showName, someOf } from '../../core/values/text';
import { type Agent, labelOf } from './agent';

export class NoSuchAgent extends CliError {
  constructor(
    readonly typed: string,
    hint: string,
  ) {
    super('not-found', `There is no agent ${quote(typed)}.`, hint);
  }
}

export function ambiguousName(name: string, agents: readonly Agent[]): CliError {
  return usageError(
    `${quote(name)} could be any of ${agents.length} agents.`,
    'Name one by its UUID.',
    agents.map((each) => `${each.uuid}  ${showName(labelOf(each))}`),
  );
}

function numbersIn(name: string): string {
  return (name.match(/\d+/g) ?? []).map(Number).join();
}

/** What a name that selects none of these agents may have meant. */
export function nameHint(name: string, agents: readonly Agent[]): string {
  const wanted = name.toLowerCase();
  const hosted = agents.filter(({ hostname }) => hostname?.toLowerCase() === wanted).map(labelOf);
  if (hosted.length > 0) return `That is the host name of ${someOf(hosted)}.`;
  const labels = agents.map(labelOf);
  const containing = labels.filter((label) => label.toLowerCase().includes(wanted));
  if (containing.length > 0) return `Did you mean ${someOf(containing)}?`;
  // hk-05 is spelt much like hk-01, and is another machine.
  const numbers = numbersIn(name);
  const alike = labels.filter((label) => numbers === '' || numbersIn(label) === numbers);
  return didYouMean(name, alike) ?? 'List them: ngkv agent list (--deleted shows deleted ones)';
}
