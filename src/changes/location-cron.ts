import { FIELD } from '../conventions/catalogue';
import { isUuid } from '../conventions/namespaces';
import type { Client } from '../nodeget/client';
import type { Change, Intent } from './model';

const CRON = 'ip-location-update';
const KEYS = [FIELD.region, FIELD.latitude, FIELD.longitude].map(({ key }) => key);

/** What to say, once, when these set a location that the server will soon overwrite. */
export async function locationRemarks(
  client: Client,
  steps: (Intent | Change)[],
): Promise<string[]> {
  const setsLocation = steps.some(
    (step) => step.op === 'set' && KEYS.includes(step.key ?? '') && isUuid(step.namespace),
  );
  const isOn = setsLocation && (await client.enabledCrons()).includes(CRON);
  return isOn
    ? [
        `The ${CRON} cron is on: it overwrites the region and coordinates of online agents every hour.`,
      ]
    : [];
}
