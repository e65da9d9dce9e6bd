import type { Message, Text } from '../language';
import { groupBy } from '../values/collections';
import { billingDay } from './billing-day';
import { msg } from './catalogue.messages';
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
  summary: Message;
  /** Absent for another program's data, which ngkv does not check. */
  type?: types.ValueType;
  /** What an invalid value does, in general. `harmOf` tells of a particular one. */
  harm?: Message;
  /** Writing it anywhere else is refused, because it would seem to work and do nothing. */
  homeOnly?: boolean;
  /** What readers assume when it is absent. */
  fallback?: number;
  /**
   * Belongs to another program: never pruned, and exported only on request unless it is a setting.
   */
  role?: 'secret' | 'state' | 'setting';
  /** Said whenever the key is written. */
  caution?: Message;
  /** The caution is said only when a write takes away some of what the key holds. */
  cautionsOnLoss?: boolean;
}

export interface TypedRule extends KeyRule {
  type: types.ValueType;
  /** Its short name in commands, columns and JSON. */
  name: string;
}

export interface Field extends TypedRule {
  flag: string;
  label: Text;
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
  label: Message,
  type: types.ValueType,
  summary: Message,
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

function privateField(name: string, label: Message, summary: Message): Field {
  return field(name, label, types.text, summary, { key: PRIVATE_PREFIX + name });
}

/** Agent metadata, in the order of the form and of CSV columns. */
export const FIELD = {
  name: field('name', msg.nameLabel, types.text, msg.name),
  tags: field('tags', msg.tagsLabel, types.tags, msg.tags, {
    harm: msg.noTags,
  }),
  region: field('region', msg.regionLabel, types.region, msg.region, { harm: msg.offTheMap }),
  price: field('price', msg.priceLabel, types.price, msg.price, {
    harm: msg.wrongTotals,
  }),
  unit: field('price_unit', msg.priceUnitLabel, types.currency, msg.priceUnit),
  cycle: field('price_cycle', msg.priceCycleLabel, types.days, msg.priceCycle, {
    fallback: 30,
    harm: msg.wrongCosts,
  }),
  expiry: field('expire_time', msg.expireTimeLabel, types.expiry, msg.expireTime, {
    flag: 'expires',
    harm: msg.noExpiry,
  }),
  latitude: field('latitude', msg.latitudeLabel, types.between(-90, 90), msg.latitude, {
    harm: msg.offTheMap,
  }),
  longitude: field('longitude', msg.longitudeLabel, types.between(-180, 180), msg.longitude, {
    harm: msg.offTheMap,
  }),
  hidden: field('hidden', msg.hiddenLabel, types.flag, msg.hidden, {
    harm: msg.anyTextHides,
  }),
  order: field('order', msg.orderLabel, types.anyNumber, msg.order, {
    fallback: 0,
    harm: msg.wrongOrder,
  }),
  virtualization: field('virtualization', msg.virtualizationLabel, types.text, msg.virtualization),
  provider: privateField('provider', msg.providerLabel, msg.provider),
  remark: privateField('remark', msg.remarkLabel, msg.remark),
  noRenew: field('no_renew', msg.noRenewLabel, types.flag, msg.noRenew, {
    key: `${PRIVATE_PREFIX}no_renew`,
    harm: msg.renewalsIgnore,
  }),
};

export const FIELDS: readonly Field[] = Object.values(FIELD);

/** The option that turns a yes-or-no field on or off: `--hidden` and `--no-hidden`. */
export function switchFor({ flag }: Field, isOn: boolean): string {
  return `--${isOn ? '' : 'no-'}${flag}`.replace('no-no-', '');
}

/** Price, currency and cycle are one bill: none means anything without the other two. */
export const BILL_KEYS: readonly string[] = [FIELD.price.key, FIELD.unit.key, FIELD.cycle.key];

/** Kept by renewals alone, so it is no field: it has no flag and no column. */
export const BILLING_DAY: KeyRule = {
  key: `${PRIVATE_PREFIX}billing_day`,
  homes: ['agent'],
  type: billingDay,
  summary: msg.billingDay,
  harm: msg.renewalsIgnore,
};

function limit(
  name: string,
  table: string,
  summary: Message,
  more?: Partial<TypedRule>,
): TypedRule {
  const homes = more?.homeOnly ? (['server'] as const) : (['agent', 'server'] as const);
  return {
    key: LIMIT_PREFIX + table,
    homes,
    name,
    type: retention(MINUTE),
    summary,
    harm: msg.erases,
    ...more,
  };
}

/** Retention limits. One without a `fallback` keeps rows for ever when it is absent. */
export const LIMITS: readonly TypedRule[] = [
  limit('static', 'static_monitoring', msg.staticLimit, {
    harm: msg.notPurged,
  }),
  limit('dynamic', 'dynamic_monitoring', msg.dynamicLimit),
  limit('summary', 'dynamic_monitoring_summary', msg.summaryLimit),
  limit('task', 'task', msg.taskLimit),
  limit('crontab-result', 'crontab_result', msg.crontabResultLimit, { homeOnly: true }),
  limit('js-result', 'js_result', msg.jsResultLimit, { homeOnly: true }),
  limit('traffic-snapshot', 'traffic_snapshot', msg.trafficSnapshotLimit, {
    homeOnly: true,
    type: retention(HOUR),
    fallback: 365 * DAY,
    harm: msg.ignored,
  }),
];

export const SNAPSHOT_INTERVAL: TypedRule = {
  key: 'traffic_snapshot_interval',
  name: 'snapshot-interval',
  homes: ['server'],
  homeOnly: true,
  type: interval,
  fallback: 15 * MINUTE,
  summary: msg.snapshotInterval,
  harm: msg.ignored,
};

export const FRONTEND_REACH = msg.frontendReach;

/**
 * What a theme shows: its own key, and the one that a token's namespace may hold for the same
 * purpose.
 */
export const FRONTEND_PARTS = [
  { name: 'title', key: 'title', tokenKey: undefined, summary: msg.title },
  { name: 'description', key: 'description', tokenKey: undefined, summary: msg.description },
  {
    name: 'head',
    key: 'custom_head',
    tokenKey: 'frontend_custom_head',
    summary: msg.head,
  },
  {
    name: 'body',
    key: 'custom_body',
    tokenKey: 'frontend_custom_body',
    summary: msg.body,
  },
] as const;

function foreign(key: string, role: KeyRule['role'], summary: Message, caution?: Message): KeyRule {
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
            summary: msg.forVisitors({ part: summary }),
          },
        ]
      : []),
  ]),
  {
    key: 'site_custom_header',
    homes: ['token'],
    type: types.wrappedHtml,
    summary: msg.dashboardHead,
  },
  {
    key: 'site_custom_body',
    homes: ['token'],
    type: types.wrappedHtml,
    summary: msg.dashboardBody,
  },
  {
    ...foreign('theme_token', 'secret', msg.themeTokens, msg.themeTokensLost),
    cautionsOnLoss: true,
  },
  foreign('notify_config', 'secret', msg.botTokens),
  foreign('notify_state', 'secret', msg.botState),
  foreign('inited', 'state', msg.inited, msg.initedCaution),
  foreign('cost_fx_cache_v1', 'state', msg.rates),
  foreign('last_offline_uuids', 'state', msg.offline),
  {
    ...foreign('agent_config_ws_url', 'state', msg.agentAddress, msg.ownAddress),
    type: types.text,
  },
  foreign('cost_base_currency', 'setting', msg.baseCurrency),
  foreign('cost_fx_provider', 'setting', msg.rateSource),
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
