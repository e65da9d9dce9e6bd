import { groupBy } from '../values/collections';
import { billingDay } from './billing-day';
import { interval, retention } from './duration-types';
import { DAY, HOUR, MINUTE } from './durations';
import { kindOf, type NamespaceKind } from './namespaces';
import * as types from './value-types';

/**
 * One conventional key. Parsing, validation, flags, the form, CSV columns, completion, `doctor`,
 * the manifest schema and the reference page are all derived from these entries.
 */
export interface KeyRule {
  key: string;
  /** Where the key has its meaning. */
  homes: readonly NamespaceKind[];
  summary: string;
  /** Absent for another program's data, which ngkv does not check. */
  type?: types.ValueType;
  /** What an invalid value does, in general. `harmOf` tells of a particular one. */
  harm?: string;
  /** Writing it anywhere else is refused, because it would seem to work and do nothing. */
  homeOnly?: boolean;
  /** What readers assume when it is absent. */
  fallback?: number;
  /**
   * Belongs to another program: never pruned, and exported only on request unless it is a setting.
   */
  role?: 'secret' | 'state' | 'setting';
  /** Said whenever the key is written. */
  caution?: string;
}

export interface TypedRule extends KeyRule {
  type: types.ValueType;
  /** Its short name in commands, columns and JSON. */
  name: string;
}

export interface Field extends TypedRule {
  flag: string;
  label: string;
}

export const METADATA_PREFIX = 'metadata_';
/**
 * Theme tokens cannot read these. People keep passwords in them, so manifests treat them as
 * secrets.
 */
export const PRIVATE_PREFIX = 'private_';
export const LIMIT_PREFIX = 'database_limit_';
/** Every key of this namespace holds a token. */
export const SECRET_NAMESPACE = 'extension-information';

function field(
  name: string,
  label: string,
  type: types.ValueType,
  summary: string,
  more?: Partial<Field>,
): Field {
  const flag = name.replaceAll('_', '-');
  return {
    key: METADATA_PREFIX + name,
    homes: ['agent'],
    name,
    flag,
    label,
    type,
    summary,
    ...more,
  };
}

function privateField(name: string, label: string, summary: string): Field {
  return field(name, label, types.text, summary, { key: PRIVATE_PREFIX + name });
}

const OFF_THE_MAP = 'The agent gets no marker on the map, or breaks it.';

/** Agent metadata, in the order of the form and of CSV columns. */
export const FIELD = {
  name: field('name', 'Name', types.text, 'display name; need not be unique'),
  tags: field('tags', 'Tags', types.tags, 'tags, separated by commas', {
    harm: 'The agent shows no tags.',
  }),
  region: field('region', 'Region', types.region, 'country code, such as JP', {
    harm: OFF_THE_MAP,
  }),
  price: field('price', 'Price', types.price, 'price for one cycle', {
    harm: "The dashboard's totals come out wrong.",
  }),
  unit: field(
    'price_unit',
    'Currency',
    types.currency,
    'currency sign; the dashboard totals only $ € £ ¥',
  ),
  cycle: field('price_cycle', 'Cycle (days)', types.days, 'days that the price pays for', {
    fallback: 30,
    harm: 'Costs and renewals come out wrong.',
  }),
  expiry: field('expire_time', 'Expires', types.expiry, 'day on which the rental ends', {
    flag: 'expires',
    harm: 'The agent shows no expiry date and cannot be renewed.',
  }),
  latitude: field(
    'latitude',
    'Latitude',
    types.number('a number from -90 to 90', -90, 90),
    'degrees north',
    {
      harm: OFF_THE_MAP,
    },
  ),
  longitude: field(
    'longitude',
    'Longitude',
    types.number('a number from -180 to 180', -180, 180),
    'degrees east',
    {
      harm: OFF_THE_MAP,
    },
  ),
  hidden: field('hidden', 'Hidden', types.flag, 'left out of status pages; not access control', {
    harm: 'Any text, even "false", hides the agent.',
  }),
  order: field('order', 'Order', types.number('a number'), 'position in lists, lowest first', {
    fallback: 0,
    harm: 'Lists come out in the wrong order.',
  }),
  virtualization: field(
    'virtualization',
    'Virtualization',
    types.text,
    'kind of virtualization, such as kvm',
  ),
  provider: privateField('provider', 'Provider', 'who rents it out; private'),
  remark: privateField('remark', 'Remark', 'a note of your own; private'),
};

export const FIELDS: readonly Field[] = Object.values(FIELD);

/** Price, currency and cycle are one bill: none means anything without the other two. */
export const BILL_KEYS: readonly string[] = [FIELD.price.key, FIELD.unit.key, FIELD.cycle.key];

/** Kept by renewals alone, so it is no field: it has no flag and no column. */
export const BILLING_DAY: KeyRule = {
  key: `${PRIVATE_PREFIX}billing_day`,
  homes: ['agent'],
  type: billingDay,
  summary: 'the day of the month that `agent renew` returns to after a short month',
  harm: 'Renewals ignore it.',
};

const ERASES =
  'With 0, null, "" or under a minute, the clean-up worker can erase the table within the hour.';
const IGNORED = 'Its worker silently uses the default instead.';

function limit(name: string, table: string, rows: string, more?: Partial<TypedRule>): TypedRule {
  const summary = `how long ${rows} are kept`;
  const homes = more?.homeOnly ? (['server'] as const) : (['agent', 'server'] as const);
  return {
    key: LIMIT_PREFIX + table,
    homes,
    name,
    type: retention(MINUTE),
    summary,
    harm: ERASES,
    ...more,
  };
}

/** Retention limits. One without a `fallback` keeps rows for ever when it is absent. */
export const LIMITS: readonly TypedRule[] = [
  limit('static', 'static_monitoring', 'static monitoring rows', {
    harm: 'Purge deletes nothing by it.',
  }),
  limit('dynamic', 'dynamic_monitoring', 'dynamic monitoring rows'),
  limit('summary', 'dynamic_monitoring_summary', 'dynamic summary rows'),
  limit('task', 'task', 'task results'),
  limit('crontab-result', 'crontab_result', 'cron results', { homeOnly: true }),
  limit('js-result', 'js_result', 'JS worker results', { homeOnly: true }),
  limit('traffic-snapshot', 'traffic_snapshot', 'traffic snapshots', {
    homeOnly: true,
    type: retention(HOUR),
    fallback: 365 * DAY,
    harm: IGNORED,
  }),
];

export const SNAPSHOT_INTERVAL: TypedRule = {
  key: 'traffic_snapshot_interval',
  name: 'snapshot-interval',
  homes: ['server'],
  homeOnly: true,
  type: interval,
  fallback: 15 * MINUTE,
  summary: 'time between traffic snapshots',
  harm: IGNORED,
};

export const FRONTEND_REACH =
  "Only themes that follow NodeGet's convention read these keys. The official theme reads none of " +
  'them: edit its texts in the dashboard.';

/**
 * What a theme shows: its own key, and the one that a token's namespace may hold for the same
 * purpose.
 */
export const FRONTEND_PARTS = [
  { name: 'title', key: 'title', tokenKey: undefined, summary: 'page title' },
  { name: 'description', key: 'description', tokenKey: undefined, summary: 'page description' },
  {
    name: 'head',
    key: 'custom_head',
    tokenKey: 'frontend_custom_head',
    summary: 'HTML added to the head',
  },
  {
    name: 'body',
    key: 'custom_body',
    tokenKey: 'frontend_custom_body',
    summary: 'HTML added to the body',
  },
] as const;

function foreign(key: string, role: KeyRule['role'], summary: string, caution?: string): KeyRule {
  return {
    key,
    homes: ['server'],
    role,
    summary,
    caution,
    type: role === 'setting' ? types.text : undefined,
  };
}

export const CATALOGUE: readonly KeyRule[] = [
  ...FIELDS,
  BILLING_DAY,
  ...LIMITS,
  SNAPSHOT_INTERVAL,
  ...FRONTEND_PARTS.flatMap(({ key, tokenKey, summary }): KeyRule[] => [
    { key, homes: ['frontend'], type: types.text, summary },
    ...(tokenKey
      ? [
          {
            key: tokenKey,
            homes: ['token'] as const,
            type: types.text,
            summary: `${summary} for this token's visitors`,
          },
        ]
      : []),
  ]),
  {
    key: 'site_custom_header',
    homes: ['token'],
    type: types.wrappedHtml,
    summary: "the dashboard's own custom head",
  },
  {
    key: 'site_custom_body',
    homes: ['token'],
    type: types.wrappedHtml,
    summary: "the dashboard's own custom body",
  },
  foreign(
    'theme_token',
    'secret',
    "themes' tokens",
    'Deployed themes stop working when these tokens are lost.',
  ),
  foreign('notify_config', 'secret', "a notification bot's tokens"),
  foreign('notify_state', 'secret', "a notification bot's state"),
  foreign(
    'inited',
    'state',
    "Bootstrap's mark",
    'Bootstrap sets up a server that lacks it, and skips one that has it.',
  ),
  foreign('cost_fx_cache_v1', 'state', "the dashboard's exchange rates"),
  foreign('last_offline_uuids', 'state', 'agents last seen offline'),
  {
    ...foreign(
      'agent_config_ws_url',
      'state',
      'address given to new agents',
      "It must be this server's own address.",
    ),
    type: types.text,
  },
  foreign('cost_base_currency', 'setting', "currency of the dashboard's total"),
  foreign('cost_fx_provider', 'setting', "source of the dashboard's exchange rates"),
];

const BY_KEY = groupBy(CATALOGUE, ({ key }) => key);

/** The rule of that name, wherever it lives. */
export function ruleNamed(key: string): KeyRule | undefined {
  return BY_KEY.get(key)?.[0];
}

/** The rule that governs `key` in this namespace; elsewhere the key is free-form. */
export function ruleFor(namespace: string, key: string): KeyRule | undefined {
  const rule = ruleNamed(key);
  return rule?.homes.includes(kindOf(namespace)) ? rule : undefined;
}

export function rulesIn(kind: NamespaceKind): KeyRule[] {
  return CATALOGUE.filter(({ homes }) => homes.includes(kind));
}

/**
 * Whether an agent's key describes it, in public or in private, and so travels with sheets and
 * copies.
 */
export function isAgentField(key: string): boolean {
  return key.startsWith(METADATA_PREFIX) || key.startsWith(PRIVATE_PREFIX);
}

export function isPrivate(namespace: string, key: string): boolean {
  return key.startsWith(PRIVATE_PREFIX) && kindOf(namespace) === 'agent';
}
