import { LIMITS } from '../../core/conventions/catalogue';
import { command, group } from '../define';
import {
  AGENT_OPTION,
  ALLOW,
  DRY_RUN,
  SELECTION,
  SELECTION_TO_CHANGE,
  WRITE,
  YES,
} from '../options';
import { purge } from './purge';

const NAMES = LIMITS.map(({ name }) => name);
const NAME = {
  usage: '<name>',
  help: `${NAMES.join(', ')}, or the full key`,
  complete: NAMES,
} as const;
export const DURATION = {
  usage: '<duration>',
  help: 'such as 15m, 7d or 1y; a bare number is milliseconds',
  isValue: true,
} as const;

export const get = command({
  name: 'get',
  summary: 'Show the global retention limits, or those in force for the selected agents',
  options: [AGENT_OPTION, ...SELECTION],
  examples: ['ngkv limits get', 'ngkv limits get --agent oslo-1 --json'],
}).runs(async () => (await import('./get.run')).get);

export const set = command({
  name: 'set',
  summary: 'Set a retention limit, globally or for the selected agents',
  description:
    'Lowering a limit deletes data, so it needs confirmation. Without a limit, data is kept for ever, so setting the first limit counts as lowering it.',
  arguments: [NAME, DURATION],
  options: [AGENT_OPTION, ...SELECTION_TO_CHANGE, ...WRITE],
  examples: ['ngkv limits set task 7d', 'ngkv limits set summary 14d --where tag=staging --yes'],
}).runs(async () => (await import('./limits.run')).set);

export const unset = command({
  name: 'unset',
  summary: 'Delete a retention limit, globally or for the selected agents',
  arguments: [NAME],
  options: [AGENT_OPTION, ...SELECTION_TO_CHANGE, ...WRITE],
  examples: ['ngkv limits unset task', 'ngkv limits unset summary --agent oslo-1'],
}).runs(async () => (await import('./limits.run')).unset);

export const shrink = command({
  name: 'shrink',
  summary: 'Give the disk space of deleted rows back to the system',
  description:
    'No row is changed. It needs the super token, or the exec_sql permission. A SQLite database from before NodeGet 0.5.15 must be rewritten as a whole, which needs confirmation and gets 20 times the usual time-out. On PostgreSQL it changes nothing, and says what to run.',
  options: [DRY_RUN, YES, ALLOW],
  examples: ['ngkv limits shrink --dry-run', 'ngkv limits shrink'],
}).runs(async () => (await import('./shrink.run')).shrink);

export const limits = group({
  name: 'limits',
  summary: 'Show, set and enforce how long monitoring data is kept',
  examples: ['ngkv limits get', 'ngkv limits set task 7d'],
  commands: [get, set, unset, purge, shrink],
});
