import { group } from '../define';
import { del } from './delete';
import { edit } from './edit';
import { get } from './get';
import { list, watch } from './list';
import { set } from './set';

export const key = group({
  name: 'key',
  summary: 'Read and write keys',
  examples: ['ngkv key list global --values', 'ngkv key set global database_limit_task 7d'],
  commands: [list, get, set, del, edit, watch],
});
