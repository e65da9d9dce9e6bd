import { monthsOf, ONCE, readCycle } from '../../../core/conventions/cycles';
import { addMonths, expiryTime, formatDay } from '../../../core/conventions/dates';
import { DAY } from '../../../core/conventions/durations';
import { readJson } from '../../../core/conventions/free-values';
import { readPrice } from '../../../core/conventions/money';
import { dayIn, readExpiry } from '../../../core/conventions/typed-dates';
import { attempt } from '../../../core/errors';
import type { Message } from '../../../core/language';
import { isObject, type Json, type JsonObject } from '../../../core/values/json';
import { type DateSetting, type MonitorEntry, regionOf, textOf } from './entries';
import { msg } from './messages';

/** Where Nezha knows no country it gives the continent, and four of these are countries' too. */
const CONTINENTS = ['af', 'an', 'as', 'eu', 'na', 'oc', 'sa'];
const MONTH = 30;

export function isNezha(server: JsonObject): boolean {
  const members = ['display_index', 'public_note', 'hide_for_guest', 'geoip', 'last_active'];
  return members.some((member) => member in server) || ('id' in server && 'name' in server);
}

function objectOf(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

/**
 * With automatic renewal Nezha never moves the date: its theme adds cycles as it draws the page.
 */
function rolledForward(end: string, cycle: number, { now, timeZone }: DateSetting): string {
  // A date that cannot be read stays as it is, and is reported with its entry.
  const start = expiryTime(attempt(() => readExpiry(end, { timeZone })));
  if (start === undefined || cycle === ONCE) return end;
  const [today, months] = [dayIn(timeZone, now), monthsOf(cycle)];
  let time = start;
  for (let count = 1; time < today; count++) {
    time = months ? addMonths(start, count * months) : start + count * cycle * DAY;
  }
  return formatDay(time);
}

/** The cells that themes keep in a server's public note. */
function billingOf(note: string, calendar: DateSetting): MonitorEntry {
  const leftOut: Message[] = [];
  const json = attempt(() => readJson(note));
  if (note !== '' && !isObject(json)) leftOut.push(msg.noteNotJson);
  const billing = objectOf(objectOf(json).billingDataMod);
  const [amount, word, end] = [
    textOf(billing.amount),
    textOf(billing.cycle),
    textOf(billing.endDate),
  ];

  const price = amount === '-1' ? undefined : attempt(() => readPrice(amount));
  if (amount === '-1') leftOut.push(msg.payAsYouGo);
  else if (amount !== '' && !price) leftOut.push(msg.noPrice({ amount }));

  let cycle = /^(半|h|half)$/i.test(word) ? readCycle('6mo') : readCycle(word);
  if (word !== '' && cycle === undefined) {
    cycle = price?.cycle ?? MONTH;
    if (!price?.cycle) leftOut.push(msg.unknownCycle({ cycle: word }));
  }
  const renews = ['1', 'true'].includes(textOf(billing.autoRenewal));
  const cells = {
    price: price && amount,
    price_cycle: cycle?.toString(),
    expire_time: renews ? rolledForward(end, cycle ?? price?.cycle ?? MONTH, calendar) : end,
  };
  return { cells, leftOut };
}

/** A server of Nezha's list. */
export function fromNezha(server: JsonObject, calendar: DateSetting): MonitorEntry {
  const { cells, leftOut } = billingOf(textOf(server.public_note), calendar);
  const code = textOf(objectOf(server.geoip).country_code ?? server.country_code);
  const region = CONTINENTS.includes(code.toLowerCase()) ? undefined : regionOf(code);
  if (region === undefined) leftOut.push(msg.continent({ region: code }));
  const position = textOf(server.display_index);
  return {
    cells: {
      uuid: textOf(server.uuid),
      name: textOf(server.name),
      region,
      ...cells,
      // Nezha leaves `false` out of its list; the status page's list has no UUIDs, and never says.
      hidden: 'uuid' in server ? String(server.hide_for_guest === true) : '',
      order: position && String(-position),
      virtualization: textOf(objectOf(server.host).virtualization),
      remark: textOf(server.note),
    },
    leftOut,
  };
}
