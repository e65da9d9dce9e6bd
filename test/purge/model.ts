import { MINUTE } from '../support';

/**
 * Each table's limit key, delete call and time field, written out here so that a slip in the source
 * shows.
 */
export const TABLES = {
  static: ['database_limit_static_monitoring', 'agent_delete_static', 'timestamp'],
  dynamic: ['database_limit_dynamic_monitoring', 'agent_delete_dynamic', 'timestamp'],
  summary: [
    'database_limit_dynamic_monitoring_summary',
    'agent_delete_dynamic_summary',
    'timestamp',
  ],
  task: ['database_limit_task', 'task_delete', 'timestamp'],
  'crontab-result': ['database_limit_crontab_result', 'crontab-result_delete', 'run_time'],
  'js-result': ['database_limit_js_result', 'js-result_delete', 'start_time'],
};
export const NAMES = Object.keys(TABLES);
export const hasAgents = (name) => !name.endsWith('-result');

/** A time well in the past. */
export const T0 = 1_700_000_000_000;
export const minutes = (...list) =>
  list.map((minute) => (minute === null ? null : T0 + minute * MINUTE));

export const isValidLimit = (limit) => Number.isInteger(limit) && limit >= MINUTE;

/**
 * The limit that purge goes by where both may be set: an invalid one if there is any, else the
 * longer.
 */
export function longerOf(...limits) {
  const set = limits.filter((limit) => limit !== undefined);
  if (set.length === 0) return undefined;
  return set.every(isValidLimit) ? Math.max(...set) : set.find((limit) => !isValidLimit(limit));
}

/** The rows that must stay: by the rules, row by row, with no cut-off worked out. */
export function survivors(times, limit, cap = Infinity) {
  if (limit !== undefined && !isValidLimit(limit)) return times;
  const past = times.filter((time) => time !== null && time <= Date.now()).sort((a, b) => b - a);
  const inWindow = (time) => past[0] - time <= (limit ?? Infinity);
  const inCap = (time) => past.length <= cap || time >= past[cap - 1];
  return times.filter(
    (time) => time === null || time > Date.now() || (inWindow(time) && inCap(time)),
  );
}

/**
 * Gives these agents the same rows in every table that has agents, and the other tables the same
 * once.
 */
export function fill({ sandbox }, uuids, times) {
  for (const name of NAMES)
    for (const uuid of hasAgents(name) ? uuids : uuids.slice(0, 1))
      sandbox.monitoring.addRows(name, uuid, times);
}

export const counts = ({ sandbox }) => NAMES.map((name) => sandbox.monitoring.count(name));
