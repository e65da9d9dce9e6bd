import { METADATA_PREFIX } from '../../core/conventions/catalogue';
import type { JsonObject } from '../../core/values/json';

/** What listing the fleet by its public metadata options, in the scope `"global"`. */
export const LISTING_RIGHTS: JsonObject[] = [
  { monitoring_uuid: 'list' },
  { kv: { read: `${METADATA_PREFIX}*` } },
  // A machine with no name goes by its host name.
  { static_monitoring: { read: 'system' } },
];
