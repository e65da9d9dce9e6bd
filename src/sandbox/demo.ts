import { createHash } from 'node:crypto';
import { FIELD } from '../core/conventions/catalogue';
import { formatDay, localDay } from '../core/conventions/dates';
import { DAY, HOUR, MINUTE } from '../core/conventions/durations';
import { DEFAULT_THEME, FRONTEND_PREFIX, GLOBAL } from '../core/conventions/namespaces';
import { limitNamed } from '../core/conventions/retention';
import type { Json } from '../core/values/json';
import { agentTokenLimits, agentTokenNames } from '../features/tokens/agent-tokens';
import { type Machine, staticContent } from './machine';
import type { Sandbox } from './sandbox';

type Entry = [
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

const FLEET: Entry[] = [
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
  ['paris-1', ['edge'], 'FR', 36, '€', 365, 97, 48.86, 2.35],
];
/** Still paid for, though it stopped reporting long ago. */
const DEAD = { name: 'paris-1', silence: 45 * DAY };
/** It has only just connected, so it has no namespace. */
const NEW_HOST = 'vps-7f3a';
const SYSTEMS = ['Debian GNU/Linux 12', 'Ubuntu 24.04', 'Debian GNU/Linux 13', 'Alpine Linux 3.21'];

/** The same on every run, so that examples can name it. */
function uuidFor(name: string): string {
  return createHash('sha256')
    .update(name)
    .digest('hex')
    .replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-5$3-8$4-$5');
}

/** Gives a machine its token and two days of rows. Without a `silence` it goes on reporting. */
function connect(sandbox: Sandbox, uuid: string, machine: Machine, silence = 0): void {
  const { monitoring, tokens } = sandbox;
  const last = sandbox.clock.now() - silence;
  const hourly = Array.from({ length: 48 }, (_, hours) => last - hours * HOUR);
  monitoring.addRows('static', uuid, hourly.slice(-1), staticContent(machine));
  monitoring.addRows('summary', uuid, hourly.slice(1));
  for (const table of ['dynamic', 'task']) monitoring.addRows(table, uuid, hourly);
  monitoring.report(uuid, { ...machine, time: hourly[0] });
  if (silence === 0) monitoring.live.add(uuid);

  tokens.create({ username: agentTokenNames(uuid)[0], token_limit: agentTokenLimits(uuid) });
}

function addCrons(sandbox: Sandbox): void {
  sandbox.addCron({
    name: 'ping',
    cron_expression: '0 * * * * *',
    cron_type: { agent: [[...sandbox.monitoring.agents.keys()], { task: { ping: '192.0.2.1' } }] },
  });
  const name = 'ip-location-update';
  sandbox.addCron({
    name,
    cron_expression: '0 20 * * * *',
    cron_type: { server: { js_worker: [name, {}] } },
  });
}

/** A made-up fleet with dates around today, and the limits and crons that Bootstrap sets. */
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
  const rates = { CNY: 7.2, EUR: 0.92, GBP: 0.79, USD: 1 };
  const fetched_at = new Date(sandbox.clock.now()).toISOString();
  sandbox.seed(GLOBAL, [
    ['cost_fx_cache_v1', { base: 'USD', fetched_at, provider: 'demo', rates }],
    // The sandbox's own address is loopback, which `agent add` would refuse.
    ['agent_config_ws_url', 'wss://nodeget.example.com'],
  ]);
  sandbox.seed(FRONTEND_PREFIX + DEFAULT_THEME, [
    ['title', 'Fleet status'],
    ['description', 'Live status of our servers'],
  ]);

  for (const [
    index,
    [name, tags, region, price, unit, cycle, daysLeft, latitude, longitude],
  ] of FLEET.entries()) {
    const expiry =
      daysLeft === undefined ? '' : formatDay(localDay(sandbox.clock.now()) + daysLeft * DAY);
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
    const hostname = `${region.toLowerCase()}-${uuid.slice(0, 4)}`;
    const os = SYSTEMS[index % SYSTEMS.length];
    connect(sandbox, uuid, { hostname, os }, name === DEAD.name ? DEAD.silence : 0);
  }
  connect(sandbox, uuidFor(NEW_HOST), { hostname: NEW_HOST });
  addCrons(sandbox);
  const permissions = ['read', 'write'].map((action) => ({ kv: { [action]: 'database_limit_*' } }));
  const scopes = [{ kv_namespace: GLOBAL }];
  sandbox.tokens.create({ username: 'ci', token_limit: [{ scopes, permissions }] });
}
