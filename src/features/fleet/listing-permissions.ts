import { FIELD, METADATA_PREFIX } from '../../core/conventions/catalogue';
import type { JsonObject } from '../../core/values/json';

/** What a reminder needs in order to list the fleet, in the scope `"global"`. */
export const LISTING_PERMISSIONS: JsonObject[] = [
  { monitoring_uuid: 'list' },
  { kv: { read: `${METADATA_PREFIX}*` } },
  // Without the mark, a calendar would ring for a machine that is being let go.
  { kv: { read: FIELD.noRenew.key } },
  // A machine with no name goes by its host name.
  { static_monitoring: { read: 'system' } },
];
