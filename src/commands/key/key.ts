import { group } from '../define';
import { copy, move } from './copy';
import { del } from './delete';
import { edit } from './edit';
import { find } from './find';
import { get } from './get';
import { list } from './list';
import { set } from './set';
import { watch } from './watch';

export const key = group({
  name: 'key',
  summary: 'Read, write, move and find keys',
  examples: ['ngkv key list global --values', 'ngkv key set global database_limit_task 7d'],
  commands: [list, find, get, set, del, edit, copy, move, watch],
});
