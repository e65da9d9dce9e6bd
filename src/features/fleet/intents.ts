import { catching, inOneLine } from '../../core/errors';
import type { Message } from '../../core/language';
import { at } from '../../core/messages';
import { showName } from '../../core/values/text';
import type { Intent } from '../../plan/model';
import { type Agent, labelOf } from './agent';

export interface AgentIntents {
  intents: Intent[];
  problems?: Message[];
}

/** Collects each agent's intents, and each agent's problem, so that all are reported together. */
export function perAgent(agents: Agent[], intentsFor: (agent: Agent) => Intent[]): AgentIntents {
  const problems: Message[] = [];
  const intents = agents.flatMap(
    (agent) =>
      catching(
        () => intentsFor(agent),
        (error) => {
          if (error.code !== 'usage') throw error;
          problems.push(at(showName(labelOf(agent)), inOneLine(error)));
        },
      ) ?? [],
  );
  return { intents, problems };
}
