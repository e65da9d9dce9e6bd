import { createHash } from 'node:crypto';
import { dump } from 'js-yaml';
import type { Call } from './rpc';

export type Values = Record<string, unknown>;
/** Values by namespace. */
export type Store = Record<string, Values>;

const DAY = 86_400_000;
const CITIES = [
  ['tokyo', 'JP', 35.68, 139.69],
  ['香港', 'HK', 22.32, 114.17],
  ['singapore', 'SG', 1.35, 103.82],
  ['frankfurt', 'DE', 50.11, 8.68],
  ['oslo', 'NO', 59.91, 10.75],
  ['🇺🇸 los-angeles', 'US', 34.05, -118.24],
  ['são-paulo', 'BR', -23.55, -46.63],
  ['上海-中转', 'CN', 31.23, 121.47],
  ['sydney', 'AU', -33.87, 151.21],
] as const;
const TAGS = ['prod', 'staging', 'edge', 'db', 'relay', 'backup', '回国', 'ipv6'];
const WORDS = [
  'status',
  'node',
  'latency',
  'the',
  'region',
  'uptime',
  '服务器',
  'traffic',
  'of',
  'report',
  '"ok"',
];

/** Bytes that look random, and are the same for the same seed in every run. */
function noise(seed: string, length: number): Buffer {
  return createHash('shake256', { outputLength: length }).update(seed).digest();
}

/** Gives a whole number below its argument, 16 times at most. */
function dice(seed: string): (below: number) => number {
  const bytes = noise(seed, 64);
  let used = 0;
  return (below) => bytes.readUInt32LE(4 * used++) % below;
}

function at<T>(list: readonly T[], index: number): T {
  return list[index % list.length] as T;
}

export function uuidOf(agent: number): string {
  return noise(`uuid ${agent}`, 16)
    .toString('hex')
    .replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
}

/** Ten keys. Every one of them differs from one edition to the next. */
function metadata(agent: number, edition: number): Values {
  const roll = dice(`agent ${agent}`);
  const [city, region, latitude, longitude] = at(CITIES, roll(99) + edition);
  const tag = roll(99) + edition;
  return {
    metadata_name: `${city}-${agent + 1}`,
    metadata_tags: Array.from({ length: 1 + roll(3) }, (_, i) => at(TAGS, tag + 3 * i)),
    metadata_region: region,
    metadata_price: (99 + roll(9000) + 50 * edition) / 100,
    metadata_price_unit: at(['$', '€', '¥', '£'], roll(4) + edition),
    metadata_price_cycle: at([30, 90, 365], roll(3) + edition),
    metadata_expire_time: new Date(Date.now() + (roll(380) - 15 + 30 * edition) * DAY)
      .toISOString()
      .slice(0, 10),
    metadata_hidden: (roll(20) === 0) !== (edition % 2 === 1),
    metadata_latitude: latitude + roll(1e9) / 7e9,
    metadata_longitude: longitude + roll(1e9) / 7e9,
  };
}

export function agents(count: number, edition = 0): Store {
  return Object.fromEntries(
    Array.from({ length: count }, (_, agent) => [uuidOf(agent), metadata(agent, edition)]),
  );
}

/** What a server holds beside its agents. */
export const SETTINGS: Store = {
  global: {
    database_limit_dynamic_monitoring: 600_000,
    database_limit_dynamic_monitoring_summary: 30 * DAY,
    database_limit_task: DAY,
    database_limit_crontab_result: DAY,
    database_limit_js_result: DAY,
    inited: true,
  },
  frontend_nodeget: { title: 'Status', description: 'Servers in nine cities' },
};

/** An application's keys: texts, numbers and small objects, under four prefixes. */
export function manyKeys(count: number): Values {
  const entry = (n: number): [string, unknown] => {
    const roll = dice(`key ${n}`);
    const id = noise(`id ${n}`, 6).toString('hex');
    const text = Array.from({ length: 1 + roll(10) }, () => at(WORDS, roll(99))).join(' ');
    return at<[string, unknown]>(
      [
        [`note:${id}`, text],
        [`count:${id}`, roll(1e6)],
        [
          `probe:${id}`,
          { host: `${id}.example.com`, port: roll(65_536), up: roll(9) > 0, note: text },
        ],
        [`seen:${id}`, [1.79e12 + roll(1e9), roll(1e5) / 1e3]],
      ],
      n,
    );
  };
  return Object.fromEntries(Array.from({ length: count }, (_, n) => entry(n)));
}

/**
 * A file as base64, an HTML page and a JSON document, each of about this size. Editions differ in a
 * few places.
 */
export function largeValues(
  bytes: number,
  edition: number,
): { file: string; page: string; document: Values } {
  const lines = Array.from({ length: bytes / 62 }, (_, n) => {
    const words = [...noise(`line ${n}`, 8)].map((byte) => at(WORDS, byte));
    return `<p>${words.join(' ')}${n % 500 === 0 ? edition : ''}</p>\n`;
  });
  return {
    file: noise(`file ${edition}`, Math.round(bytes * 0.75)).toString('base64'),
    page: lines.join(''),
    document: { edition, ...manyKeys(bytes / 62) },
  };
}

export function writesOf(store: Store): Call[] {
  return Object.entries(store).flatMap(([namespace, values]) =>
    Object.entries(values).map(([key, value]): Call => ['kv_set_value', { namespace, key, value }]),
  );
}

export function manifestOf(namespaces: Store): string {
  return dump({ version: 1, namespaces });
}
