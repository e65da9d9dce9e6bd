import type { Change, Intent, WriteOptions } from '../changes/model';
import { manyAgents } from '../changes/risks';
import { type Request, write } from '../changes/write';
import type { Context } from '../cli/context';
import { FIELD } from '../conventions/catalogue';
import { catching, inOneLine } from '../errors';
import { type Agent, labelOf } from './agent';
import type { Fleet } from './fleet';

const LOCATION_CRON = 'ip-location-update';
const LOCATION_KEYS = [FIELD.region, FIELD.latitude, FIELD.longitude].map(({ key }) => key);

/** Collects each agent's intents, and each agent's fault, so that all are reported together. */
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
export async function changeAgents(
  context: Context,
  { snapshot }: Fleet,
  request: Request,
  options: WriteOptions,
): Promise<Change[]> {
  const changes = await write(context, { snapshot, create: true, risk: manyAgents, ...request }, options);
  if (changes.some(({ op, key = '' }) => op === 'set' && LOCATION_KEYS.includes(key))) {
    // The write is done, so this look is only a courtesy, and may fail.
    const crons = await snapshot.client.may<{ name: string; enable: boolean }[]>('crontab_get').catch(() => undefined);
    if (crons?.some(({ name, enable }) => name === LOCATION_CRON && enable)) {
      context.out.warn(
        `The ${LOCATION_CRON} cron is on: it overwrites the region and coordinates of online agents every hour.`,
      );
    }
  }
  return changes;
}
