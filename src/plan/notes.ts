import { FIELD, ruleFor } from '../core/conventions/catalogue';
import { writeNote } from '../core/conventions/checks';
import { isUuid } from '../core/conventions/namespaces';
import type { Message } from '../core/language';
import { plain, stringsIn } from '../core/values/json';
import type { Client } from '../server/client';
import { enabledCrons } from '../server/server-facts';
import type { Snapshot } from '../server/snapshot';
import { msg } from './messages';
import type { Change, Intent, Target } from './model';

export const LOCATION_CRON = 'ip-location-update';
const LOCATION_KEYS = [FIELD.region, FIELD.latitude, FIELD.longitude].map(({ key }) => key);

export function setsLocation(step: Target): boolean {
  return step.op === 'set' && LOCATION_KEYS.includes(step.key ?? '') && isUuid(step.namespace);
}

/** What to say, once, when these set a location that the server will soon overwrite. */
export async function locationNotes(client: Client, changes: Change[]): Promise<Message[]> {
  if (!changes.some(setsLocation) || !(await enabledCrons(client)).includes(LOCATION_CRON))
    return [];
  return [msg.locationCron({ cron: LOCATION_CRON })];
}

/** What whoever makes this change should know. */
export function noteOn(
  intent: Intent,
  { namespace, key = '', before, before_unknown }: Change,
  snapshot: Snapshot,
): Message | undefined {
  if (snapshot.isUndecodable(namespace, key)) return msg.undecodable;
  const ofValue =
    intent.op === 'set' &&
    !intent.secret &&
    writeNote(namespace, key, plain(intent.value), plain(before));
  if (ofValue) return ofValue;
  const rule = ruleFor(namespace, key);
  if (!rule?.cautionsOnLoss || before_unknown) return rule?.caution;
  const kept = new Set(intent.op === 'set' ? stringsIn(intent.value) : []);
  return stringsIn(before).every((text) => kept.has(text)) ? undefined : rule.caution;
}
