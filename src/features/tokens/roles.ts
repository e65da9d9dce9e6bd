import type { TokenLimit } from '../../server/permissions';
import { TRACK_RIGHTS } from '../../state/tracking/permissions';
import { LISTING_RIGHTS } from '../fleet/listing-permissions';
import { PURGE_RIGHTS } from '../purge/permissions';

const RIGHTS = { reminders: LISTING_RIGHTS, purge: PURGE_RIGHTS, track: TRACK_RIGHTS };

/** What a scheduled job needs. The scope is every agent, since machines come and go. */
export function limitsOfRole(role: keyof typeof RIGHTS): TokenLimit[] {
  return [{ scopes: ['global'], permissions: RIGHTS[role] }];
}
