import { SETTINGS, type SettingName } from '../../state/history/settings';
import { command, group } from '../define';

const NAMES = Object.keys(SETTINGS) as SettingName[];
const SETTING = { help: NAMES.join(', '), choices: NAMES };

export const get = command({
  name: 'get',
  summary: 'Show one setting, or all',
  arguments: [{ usage: '[name]', ...SETTING }],
  examples: ['ngkv config get', 'ngkv config get history.max_records'],
}).runs(async () => (await import('./config.run')).get);

export const set = command({
  name: 'set',
  summary: 'Change a setting',
  arguments: [
    { usage: '<name>', ...SETTING },
    { usage: '<value>', help: 'a count, a duration or a size; -1 turns it off' },
  ],
  examples: [
    'ngkv config set history.max_bytes 64MiB',
    'ngkv config set history.expiration_time -1',
  ],
}).runs(async () => (await import('./config.run')).set);

export const unset = command({
  name: 'unset',
  summary: 'Put a setting back to its default',
  arguments: [{ usage: '<name>', ...SETTING }],
  examples: ['ngkv config unset history.max_bytes'],
}).runs(async () => (await import('./config.run')).unset);

export const config = group({
  name: 'config',
  summary: 'Show and set how much history is kept',
  examples: ['ngkv config get', 'ngkv config set history.expiration_time 30d'],
  commands: [get, set, unset],
});
