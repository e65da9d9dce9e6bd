import { catching, inOneLine } from '../../core/errors';
import { showName } from '../../core/values/text';
import type { Intent } from '../../plan/model';
import { type Agent, labelOf } from './agent';

export interface Wanted {
  intents: Intent[];
  problems?: string[];
}

/** Collects each agent's intents, and each agent's problem, so that all are reported together. */
export function perAgent(agents: Agent[], intentsFor: (agent: Agent) => Intent[]): Wanted {
  const problems: string[] = [];
  const intents = agents.flatMap(
    (agent) =>
      catching(
        () => intentsFor(agent),
        (error) => {
          if (error.code !== 'usage') throw error;
          problems.push(`${showName(labelOf(agent))}: ${inOneLine(error)}`);
        },
      ) ?? [],
  );
  return { intents, problems };
}
