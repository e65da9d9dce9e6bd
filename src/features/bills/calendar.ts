import { setTimeout as sleep } from 'node:timers/promises';
import ical, { ICalAlarmType, ICalEventTransparency } from 'ical-generator';
import { FIELD, type Field } from '../../core/conventions/catalogue';
import { DAY, HOUR, SECOND } from '../../core/conventions/durations';
import type { Secrets } from '../../core/conventions/secrets';
import { inEnglish, type Message } from '../../core/language';
import { escapeControls } from '../../core/values/text';
import { styled } from '../../core/view';
import { type Agent, expiryOf, isLetGo, labelOf } from '../fleet/agent';
import { priceCell } from '../fleet/cells';
import { cellContext } from '../fleet/view';
import { msg } from './messages';

/** 09:00 three days before, since a whole day's event starts at the reader's own midnight. */
const ALARM_LEAD = 3 * DAY - 9 * HOUR;

/** A `SEQUENCE` has 31 bits. As seconds from this day, it lasts until 2088. */
const FIRST_SEQUENCE = Date.UTC(2020, 0, 1);

/**
 * A number above that of every earlier export, whatever file it went to. Waiting for the second to
 * end makes sure that the next export gets a higher one.
 */
async function nextSequence(now: number): Promise<number> {
  await sleep(SECOND - (now % SECOND));
  return Math.floor((now - FIRST_SEQUENCE) / SECOND);
}

export interface Calendar {
  text: string;
  events: number;
  notes: Message[];
}

/** `oslo-1 expires (€4.99/30d)` */
function summaryOf(agent: Agent, now: number, secrets: Secrets): string {
  const isPublic = ({ key }: Field): boolean =>
    !secrets.covers(agent.uuid, key, agent.values.get(key));
  const name = isPublic(FIELD.name) ? labelOf(agent) : agent.uuid;
  const price = priceCell(agent, cellContext([agent], now));
  const hasPrice =
    !isLetGo(agent) &&
    typeof price !== 'string' &&
    [FIELD.price, FIELD.unit, FIELD.cycle].every(isPublic);
  return escapeControls(
    secrets.mask(`${name} expires${hasPrice ? ` (${inEnglish(styled(price).text)})` : ''}`),
  );
}

function brokenDateNotes(agents: Agent[]): Message[] {
  const broken = agents.filter(
    (agent) => agent.values.get(FIELD.expiry.key) && expiryOf(agent) === undefined,
  );
  return broken.length > 0 ? [msg.brokenDates({ names: broken.map(labelOf) })] : [];
}

/**
 * One event for each expiry day. Calendars get shared, so it holds no private key and no secret.
 */
export async function expiryCalendar(
  agents: Agent[],
  now: number,
  secrets: Secrets,
): Promise<Calendar> {
  const sequence = await nextSequence(now);
  const calendar = ical({ name: 'NodeGet expiries', prodId: '//ngkv//expiries//EN' });
  for (const agent of agents) {
    const time = expiryOf(agent);
    if (time === undefined) continue;
    // The day of a machine that will be let go stays, but nothing asks for a payment.
    const isToPay = !isLetGo(agent);
    calendar.createEvent({
      // By these two, a calendar that has the event already moves it, and does not add another.
      id: `expiry-${agent.uuid}@ngkv`,
      sequence,
      stamp: new Date(now),
      start: new Date(time),
      end: new Date(time + DAY),
      allDay: true,
      transparency: ICalEventTransparency.TRANSPARENT,
      summary: summaryOf(agent, now, secrets),
      description: isToPay ? `To record the payment: ngkv agent renew ${agent.uuid}` : null,
      alarms: isToPay ? [{ type: ICalAlarmType.display, trigger: ALARM_LEAD / SECOND }] : [],
    });
  }
  return { text: `${calendar}\r\n`, events: calendar.length(), notes: brokenDateNotes(agents) };
}
