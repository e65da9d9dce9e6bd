import type { Change, Intent, WriteOptions } from '../changes/model';
import { manyAgents } from '../changes/risks';
import { type Request, write } from '../changes/write';
import type { Context } from '../cli/context';
import { catching, inOneLine } from '../errors';
import { type Agent, labelOf } from './agent';
import type { Fleet } from './fleet';

/** Collects each agent's intents, and each agent's problem, so that all are reported together. */
export function perAgent(
  agents: Agent[],
  intentsFor: (agent: Agent) => Intent[],
): Pick<Request, 'intents' | 'problems'> {
  const problems: string[] = [];
  const intents = agents.flatMap(
    (agent) =>
      catching(
        () => intentsFor(agent),
        (error) => {
          if (error.code !== 'usage') throw error;
          problems.push(`${labelOf(agent)}: ${inOneLine(error)}`);
        },
      ) ?? [],
  );
  return { intents, problems };
}

/** The write path as `agent` and `limits` commands take it: they create namespaces, and confirm changes to many. */
export function changeAgents(
  context: Context,
  { snapshot }: Fleet,
  request: Request,
  options: WriteOptions,
): Promise<Change[]> {
  return write(context, { snapshot, create: true, risk: manyAgents, ...request }, options);
}
