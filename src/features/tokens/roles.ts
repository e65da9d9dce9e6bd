import type { TokenLimit } from '../../server/permissions';
import { TRACK_PERMISSIONS } from '../../state/tracking/permissions';
import { LISTING_PERMISSIONS } from '../fleet/listing-permissions';
import { PURGE_PERMISSIONS } from '../purge/permissions';

const PERMISSIONS = {
  reminders: LISTING_PERMISSIONS,
  purge: PURGE_PERMISSIONS,
  track: TRACK_PERMISSIONS,
};

/** What a scheduled job needs. The scope is every agent, since machines come and go. */
export function limitsOfRole(role: keyof typeof PERMISSIONS): TokenLimit[] {
  return [{ scopes: ['global'], permissions: PERMISSIONS[role] }];
}
