import { isObject, type Json, type JsonObject } from '../core/values/json';
import type { Scope } from '../server/permissions';
import {
  anything,
  badInput,
  denied,
  flag,
  list,
  type Method,
  notFound,
  object,
  parseError,
  text,
  uuidOf,
} from './calls';
import type { Tokens } from './tokens';

export type StoredCron = {
  id: number;
  name: string;
  enable: boolean;
  cron_expression: string;
  /** `{agent: [[uuid, ...], {task: ...}]}` or `{server: {js_worker: [name, parameters]}}`. */
  cron_type: JsonObject;
  last_run_time: null;
};

export type NewCron = Pick<StoredCron, 'name' | 'cron_type'> & Partial<StoredCron>;

/** A shorthand, or six or seven fields. Only the form is checked, since nothing runs here. */
const EXPRESSION = /^(@\w+|[\d*,/-]+( +\S+){5,6})$/;

function agentsInCron(type: JsonObject): Scope[] {
  if (type.server) return [];
  const [uuids = null] = list(type, 'agent');
  return list({ uuids }, 'uuids').map((uuid) => ({ agent_uuid: uuidOf(uuid) }));
}

/** A cron without agents is the server's to guard. */
function scopesOf(type: JsonObject): Scope[] {
  const agents = agentsInCron(type);
  return agents.length > 0 ? agents : ['global'];
}

/** `{task: "ip"}` is of the kind `ip`, and `{task: {ping: host}}` of the kind `ping`. */
function kindOfTask(job: Json): string {
  const task = anything(job, 'task');
  return String(isObject(task) ? Object.keys(task) : task);
}

/** Crons can be listed and changed, but never run. */
export class Crontab {
  readonly crons: StoredCron[] = [];
  private lastId = 0;

  constructor(private readonly tokens: Tokens) {}

  add({ name, cron_type, enable = true, cron_expression = '0 * * * * *' }: NewCron): StoredCron {
    const cron = {
      id: ++this.lastId,
      name,
      enable,
      cron_expression,
      cron_type,
      last_run_time: null,
    };
    this.crons.push(cron);
    return cron;
  }

  private assertMay(params: JsonObject, action: string, type: JsonObject): void {
    const { may } = this.tokens.caller(params);
    if (!scopesOf(type).every((scope) => may('crontab', action, scope)))
      throw denied(`Permission Denied: Missing Crontab ${action} permission for all scopes`);
  }

  /** An unknown name is refused before the token is looked at. */
  private target(params: JsonObject, action: string): StoredCron {
    const name = text(params, 'name');
    const cron = this.crons.find((each) => each.name === name);
    if (!cron) throw notFound(`Crontab not found: ${name}`);
    this.assertMay(params, action, cron.cron_type);
    return cron;
  }

  /** The caller must be allowed to do by hand what the cron is to do. */
  private definition(params: JsonObject): Pick<StoredCron, 'cron_expression' | 'cron_type'> {
    const cron_expression = text(params, 'cron_expression');
    const cron_type = object(params, 'cron_type');
    this.assertMay(params, 'write', cron_type);
    const { may } = this.tokens.caller(params);
    const [what = null, job = null] = isObject(cron_type.server)
      ? list(cron_type.server, 'js_worker')
      : list(cron_type, 'agent');
    const isAllowed = cron_type.server
      ? may('js_worker', 'run_defined_js_worker', { js_worker: what } as Scope)
      : agentsInCron(cron_type).every((scope) => may('task', 'create', scope, kindOfTask(job)));
    if (!isAllowed) throw denied('Permission Denied: Insufficient Crontab/Task permissions');
    if (!EXPRESSION.test(cron_expression.trim()))
      throw parseError(`Invalid cron expression: ${cron_expression}`);
    return { cron_expression, cron_type };
  }

  methods(): Record<string, Method> {
    return {
      crontab_get: (params) => {
        const caller = this.tokens.caller(params);
        if (!caller.mayAnywhere('crontab', 'read'))
          throw denied('Permission Denied: Insufficient Crontab Read permission');
        return this.crons.filter(({ cron_type }) =>
          scopesOf(cron_type).some((scope) => caller.may('crontab', 'read', scope)),
        );
      },
      crontab_create: (params) => {
        const [name, definition] = [text(params, 'name'), this.definition(params)];
        if (this.crons.some((cron) => cron.name === name))
          throw badInput(`Crontab name already exists: ${name}`);
        return { id: this.add({ name, ...definition }).id };
      },
      crontab_edit: (params) => {
        const { id } = Object.assign(this.target(params, 'write'), this.definition(params));
        return { id, success: true };
      },
      crontab_set_enable: (params) => {
        const enabled = flag(params, 'enable');
        this.target(params, 'write').enable = enabled;
        return { enabled, success: true };
      },
      crontab_delete: (params) => {
        this.crons.splice(this.crons.indexOf(this.target(params, 'delete')), 1);
        return { success: true };
      },
    };
  }
}
