import type { JsonObject } from '../../core/values/json';

/** What `track` needs, in the scope `"global"`. */
export const TRACK_PERMISSIONS: JsonObject[] = [
  { kv: 'list_all_namespace' },
  { kv: { read: '*' } },
];
