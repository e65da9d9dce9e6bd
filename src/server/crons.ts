import { isObject, type Json } from '../core/values/json';
import type { Request } from './methods';
import type { Cron } from './server-facts';

/** A cron's agents and its task. One that runs on the server has neither. */
function partsOf({ cron_type: type }: Cron): [uuids: Json[], task: Json] {
  const [uuids, task] = isObject(type) && Array.isArray(type.agent) ? type.agent : [];
  return Array.isArray(uuids) && task !== undefined ? [uuids, task] : [[], null];
}

export function agentsOfCron(cron: Cron): Json[] {
  return partsOf(cron)[0];
}

/** The request that makes a cron run on these agents, and leaves the rest of it as it is. */
export function withAgents(cron: Cron, uuids: Json[]): Request {
  const { name, cron_expression = '' } = cron;
  const cron_type = { agent: [uuids, partsOf(cron)[1]] };
  return { method: 'crontab_edit', params: { name, cron_expression, cron_type } };
}
