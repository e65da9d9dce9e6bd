import { common } from '../../core/messages';
import { command, group } from '../define';
import { NAMES } from './config-names';

const SETTING = {
  help: common.list({ items: [...NAMES, 'rate.CURRENCY'] }),
  complete: [...NAMES, ...['USD', 'EUR', 'GBP', 'CNY', 'HKD', 'JPY'].map((code) => `rate.${code}`)],
};

export const list = command({
  name: 'list',
  summary: 'List the settings',
  examples: ['ngkv config list'],
}).runs(async () => (await import('./config.run')).list);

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
    {
      usage: '<value>',
      help: 'en, zh or auto for the language; what one unit is worth for a rate, such as 0.92CNY; otherwise a count, a duration or a size, or -1 for off',
    },
  ],
  examples: [
    'ngkv config set language zh',
    'ngkv config set rate.HKD 0.92CNY',
    'ngkv config set history.max_bytes 64MiB',
    'ngkv config set history.expiration_time -1',
  ],
}).runs(async () => (await import('./config.run')).set);

export const unset = command({
  name: 'unset',
  summary: 'Put a setting back to its default, or delete a saved rate',
  arguments: [{ usage: '<name>', ...SETTING }],
  examples: ['ngkv config unset history.max_bytes'],
}).runs(async () => (await import('./config.run')).unset);

export const config = group({
  name: 'config',
  summary: 'Show and set the language, exchange rates, and how much history is kept',
  examples: ['ngkv config get', 'ngkv config set history.expiration_time 30d'],
  commands: [list, get, set, unset],
});
