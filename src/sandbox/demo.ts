import { createHash } from 'node:crypto';
import { FIELD } from '../conventions/catalogue';
import { formatDay, today } from '../conventions/dates';
import { DAY, HOUR, MINUTE } from '../conventions/durations';
import { DEFAULT_THEME, FRONTEND_PREFIX, GLOBAL } from '../conventions/namespaces';
import { limitNamed } from '../conventions/retention';
import type { Json } from '../values/json';
import type { Sandbox } from './sandbox';

type Machine = [
  name: string,
  tags: string[],
  region: string,
  price: number,
  unit: string,
  cycle: number,
  daysLeft: number | undefined,
  latitude: number,
  longitude: number,
];

const FLEET: Machine[] = [
  ['tokyo-1', ['prod', 'edge'], 'JP', 6, '$', 30, 12, 35.68, 139.69],
  ['tokyo-2', ['prod', 'db'], 'JP', 24, '$', 30, 26, 35.68, 139.69],
  ['香港-中转', ['prod', 'relay'], 'HK', 299, '¥', 365, 141, 22.32, 114.17],
  ['singapore-1', ['prod', 'edge'], 'SG', 7.5, '$', 30, 3, 1.35, 103.82],
  ['frankfurt-1', ['prod', 'db'], 'DE', 14.9, '€', 30, 19, 50.11, 8.68],
  ['oslo-1', ['prod', 'edge'], 'NO', 4.99, '€', 30, 22, 59.91, 10.75],
  ['london-1', ['staging'], 'GB', 12, '£', 90, 64, 51.51, -0.13],
  ['los-angeles-1', ['prod', 'edge'], 'US', 49.99, '$', 365, 203, 34.05, -118.24],
  ['new-york-1', ['backup'], 'US', 22, '$', 365, -5, 40.71, -74.01],
  ['sydney-1', ['staging', 'edge'], 'AU', 5, '$', 30, 17, -33.87, 151.21],
  ['sao-paulo-1', ['edge'], 'BR', 18, '$', 90, 48, -23.55, -46.63],
  ['home-lab', ['lab'], 'CN', 0, '¥', 30, undefined, 31.23, 121.47],
];

/** The same on every run, so that examples can name it. */
function uuidFor(name: string): string {
  return createHash('sha256')
    .update(name)
    .digest('hex')
    .replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-5$3-8$4-$5');
}

/** A dozen made-up agents, with dates around today, two days of monitoring rows, and the limits that Bootstrap sets. */
export function seedDemo(sandbox: Sandbox): void {
  const limits = {
    dynamic: 10 * MINUTE,
    summary: 30 * DAY,
    task: DAY,
    'crontab-result': DAY,
    'js-result': DAY,
  };
  sandbox.seed(
    GLOBAL,
    Object.entries(limits).map(([name, ms]) => [limitNamed(name).key, ms]),
  );
  sandbox.seed(FRONTEND_PREFIX + DEFAULT_THEME, [
    ['title', 'Fleet status'],
    ['description', 'Live status of our servers'],
  ]);

  const hourly = Array.from({ length: 48 }, (_, hours) => Date.now() - hours * HOUR);
  for (const [
    index,
    [name, tags, region, price, unit, cycle, daysLeft, latitude, longitude],
  ] of FLEET.entries()) {
    const expiry = daysLeft === undefined ? '' : formatDay(today() + daysLeft * DAY);
    const values: { [name in keyof typeof FIELD]?: Json } = {
      name,
      tags,
      region,
      price,
      unit,
      cycle,
      expiry,
      latitude,
      longitude,
      hidden: tags.includes('lab'),
      order: index + 1,
      virtualization: 'kvm',
    };
    const uuid = uuidFor(name);
    sandbox.seed(
      uuid,
      Object.entries(values).map(([field, value]) => [
        FIELD[field as keyof typeof FIELD].key,
        value,
      ]),
    );
    sandbox.monitoring.addRows('static', uuid, hourly.slice(-1));
    for (const table of ['dynamic', 'summary', 'task'])
      sandbox.monitoring.addRows(table, uuid, hourly);
  }
}
