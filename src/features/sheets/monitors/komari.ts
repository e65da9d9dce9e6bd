import { daysOf, monthsOf } from '../../../core/conventions/cycles';
import { tidyTags } from '../../../core/conventions/value-types';
import { type JsonObject, toJson } from '../../../core/values/json';
import { type DateSetting, type MonitorEntry, regionOf, textOf } from './entries';
import { msg } from './messages';

/** The cycles that Komari renews by the calendar: the least and the most days, and the months. */
const PERIODS = [
  [27, 32, 1],
  [87, 95, 3],
  [175, 185, 6],
  [360, 370, 12],
  [720, 750, 24],
  [1080, 1150, 36],
  [1800, 1850, 60],
] as const;

/** Komari shows a date further ahead than this as "long term". */
const LONG_TERM_YEARS = 100;

export function isKomari(node: JsonObject): boolean {
  return ['billing_cycle', 'expired_at', 'weight'].some((member) => member in node);
}

/** A cycle that ngkv renews as Komari did: its own number of days, wherever that is so. */
function cycleOf(text: string): string {
  const days = Number(text);
  if (days === 0) return '';
  const months = PERIODS.find(([least, most]) => days >= least && days <= most)?.[2];
  return months === undefined || months === monthsOf(days) ? text : String(daysOf(months));
}

function expiryOf(text: string, now: number): string {
  if (text.startsWith('0001-')) return '';
  const horizon = new Date(now);
  horizon.setUTCFullYear(horizon.getUTCFullYear() + LONG_TERM_YEARS);
  return Date.parse(text) > horizon.getTime() ? 'never' : text;
}

function tagsOf(node: JsonObject): string {
  const tags = textOf(node.tags)
    .split(';')
    .map((tag) => tag.trim().replace(/<\w+>$/, ''));
  const all = tidyTags([...tags, textOf(node.group)]);
  return all.length === 0 ? '' : toJson(all);
}

/** A node of Komari's list. Its token and its addresses are not read. */
export function fromKomari(node: JsonObject, { now }: DateSetting): MonitorEntry {
  const [price, place] = [textOf(node.price), textOf(node.region)];
  const isPriced = Number(price) !== 0;
  const region = regionOf(place);
  const remarks = new Set([textOf(node.remark), textOf(node.public_remark)]);
  return {
    cells: {
      uuid: textOf(node.uuid),
      name: textOf(node.name),
      tags: tagsOf(node),
      region,
      price: price === '-1' ? 'free' : isPriced ? price : '',
      // Every node has a currency, if only the default, so it says nothing without a price.
      price_unit: isPriced ? textOf(node.currency) : '',
      price_cycle: cycleOf(textOf(node.billing_cycle)),
      expire_time: expiryOf(textOf(node.expired_at), now),
      hidden: textOf(node.hidden),
      order: textOf(node.weight),
      virtualization: textOf(node.virtualization),
      remark: [...remarks].filter((text) => text !== '').join('\n'),
    },
    leftOut: region === undefined ? [msg.noCountry({ region: place })] : [],
  };
}
