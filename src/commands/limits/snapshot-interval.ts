import { command, group } from '../define';
import { WRITE } from '../options';
import { DURATION } from './limits';

export const get = command({
  name: 'get',
  summary: 'Show the interval in force',
  examples: ['ngkv snapshot-interval get'],
}).runs(async () => (await import('./snapshot-interval.run')).get);

export const set = command({
  name: 'set',
  summary: 'Set the interval, in whole minutes',
  arguments: [DURATION],
  options: WRITE,
  examples: ['ngkv snapshot-interval set 5m'],
}).runs(async () => (await import('./snapshot-interval.run')).set);

export const unset = command({
  name: 'unset',
  summary: 'Go back to the default of 15 minutes',
  options: WRITE,
  examples: ['ngkv snapshot-interval unset'],
}).runs(async () => (await import('./snapshot-interval.run')).unset);

export const snapshotInterval = group({
  name: 'snapshot-interval',
  summary: 'Show and set the time between traffic snapshots',
  examples: ['ngkv snapshot-interval get', 'ngkv snapshot-interval set 5m'],
  commands: [get, set, unset],
});
