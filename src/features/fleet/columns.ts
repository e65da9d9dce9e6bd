import { FIELD, FIELDS, type Field, ruleNamed } from '../../core/conventions/catalogue';
import { daysUntil } from '../../core/conventions/dates';
import { currencyCode } from '../../core/conventions/money';
import { SYNONYMS } from '../../core/conventions/titles';
import * as types from '../../core/conventions/value-types';
import { usageError } from '../../core/errors';
import { inEnglish, type Message, type Text } from '../../core/language';
import { common } from '../../core/messages';
import { bare, type Json } from '../../core/values/json';
import { didYouMean } from '../../core/values/typos';
import type { Cell, Column } from '../../core/view';
import type { Report } from '../../server/machines';
import {
  type Agent,
  expiryOf,
  foldName,
  hasChosenName,
  isLetGo,
  isOnline,
  nameOf,
  thirdPartyKeys,
} from './agent';
import { type CellContext, dueCell, keyCell, nameCell, priceCell, seenCell } from './cells';
import { monthlyCost } from './costs';
import { msg } from './messages';
import { AGENT_STATES, type AgentState } from './roster';

/**
 * One thing that can be said of an agent. Lists, sorting, filters, sheets and completion all come
 * from these.
 */
export interface AgentColumn {
  name: string;
  aliases?: string[];
  summary: Text;
  /**
   * The stored key, when it is just one. Such columns are the ones that sheets hold and `unset`
   * takes.
   */
  key?: string;
  /** What must be loaded for it: stored keys, or one of the agent's reports. */
  loads: readonly string[] | Report;
  /** How a filter reads what it is compared with. */
  type?: types.ValueType;
  /** The only values that it can have. */
  choices?: readonly string[];
  /** For `--json` and filters. */
  value(agent: Agent, now: number): Json | undefined;
  /** What readers assume when it has no value. */
  fallback?: Json;
  /** For sorting, where that is not its value. */
  rank?(agent: Agent): Json | undefined;
  /** It sorts character by character, and not by the numbers in it. */
  isCode?: boolean;
  /** For `--where`: one spelling for texts that mean the same. */
  fold?(text: string): string;
  /** Completion does not offer its values. */
  hidesValues?: boolean;
  /** For `--has` and `--missing`. By default, whether its value is not empty. */
  isSet?(agent: Agent): boolean;
  /** By default, its value as text. */
  cell?(agent: Agent, context: CellContext): Cell;
  layout?: Omit<Column, 'title'>;
  /** It stays on the narrowest terminal when names alone do not tell the agents apart. */
  standsInForName?: boolean;
  /** It only restates others, so `--json` has it only when it is asked for. */
  isDerived?: boolean;
}

export type KeyColumn = AgentColumn & { key: string };

/** What sets some fields' columns apart from the rest. */
const OVERRIDES = new Map<Field | undefined, Partial<AgentColumn>>([
  [
    FIELD.name,
    {
      rank: (agent) => nameOf(agent) ?? agent.hostname,
      isSet: hasChosenName,
      cell: nameCell,
      layout: { least: 16 },
    },
  ],
  [FIELD.region, { layout: { least: 10, dispensable: 1.6 } }],
  [FIELD.expiry, { rank: expiryOf, layout: { least: 19, dispensable: 1.3 } }],
  [FIELD.unit, { fold: (text) => currencyCode(text).toUpperCase(), fallback: '$' }],
  // A form or a sheet may store `false`, which `--has` must not take for the mark.
  [FIELD.noRenew, { value: (agent) => isLetGo(agent) || undefined }],
  // People keep passwords in remarks.
  [FIELD.remark, { hidesValues: true }],
]);

function keyColumn(key: string, field?: Field): KeyColumn {
  const kind = field?.type.kind;
  return {
    name: field?.name ?? key,
    aliases: field && [
      field.flag,
      inEnglish(field.label),
      key,
      ...(kind === 'list' ? ['tag'] : []),
    ],
    summary: field?.summary ?? '',
    key,
    loads: [key],
    type: field?.type,
    fallback: field?.fallback,
    value: ({ values }) => values.get(key),
    cell: (agent, context) => keyCell(key, agent, context),
    layout: {
      align: kind === 'number' ? 'right' : undefined,
      least: 10,
      dispensable: kind === 'list' ? 4 : undefined,
    },
    ...OVERRIDES.get(field),
  };
}

const FIELD_COLUMNS = FIELDS.map((field) => keyColumn(field.key, field));

export const UUID: AgentColumn = {
  name: 'uuid',
  summary: msg.uuidColumn,
  loads: [],
  type: types.lowerCase,
  value: ({ uuid }) => uuid,
  isCode: true,
};

/** Its value is in the agent's own currency: `cost-comparison.ts` selects and sorts by it. */
export const COST: AgentColumn = {
  name: 'cost',
  summary: msg.costColumn,
  loads: [FIELD.price.key, FIELD.unit.key, FIELD.cycle.key],
  type: types.anyNumber,
  value: (agent) => (agent.values.has(FIELD.price.key) ? monthlyCost(agent) : undefined),
  cell: priceCell,
  layout: { align: 'right', least: 14, dispensable: 2 },
  isDerived: true,
};

export const DUE: AgentColumn = {
  name: 'due',
  summary: msg.dueColumn,
  loads: [FIELD.expiry.key],
  type: types.anyNumber,
  value(agent, now) {
    const time = expiryOf(agent);
    return time === undefined ? undefined : daysUntil(time, now);
  },
  cell: dueCell,
  layout: { dispensable: 3 },
  isDerived: true,
};

/** What is unusual about an agent. */
function flagsOf({ values, state }: Agent): ('hidden' | AgentState)[] {
  const states = state === 'active' || state === 'unknown' ? [] : [state];
  return values.get(FIELD.hidden.key) ? ['hidden', ...states] : states;
}

export const COLUMNS: readonly AgentColumn[] = [
  UUID,
  ...FIELD_COLUMNS,
  {
    name: 'state',
    summary: AGENT_STATES.join(', '),
    loads: [],
    type: types.lowerCase,
    choices: AGENT_STATES,
    value: ({ state }) => state,
    cell: ({ state }) => msg.state({ state }),
  },
  {
    name: 'hostname',
    aliases: ['host'],
    summary: msg.hostnameColumn,
    loads: 'system',
    value: ({ hostname }) => hostname,
    layout: { least: 16 },
  },
  {
    name: 'os',
    summary: msg.osColumn,
    loads: 'system',
    value: ({ os }) => os,
    layout: { least: 12 },
  },
  {
    name: 'last_seen',
    aliases: ['seen'],
    summary: msg.lastSeenColumn,
    loads: 'seen',
    type: types.expiry,
    value: ({ lastSeen }) => lastSeen,
    hidesValues: true,
    cell: seenCell,
    layout: { dispensable: 1 },
  },
  {
    name: 'online',
    summary: msg.onlineColumn,
    loads: 'seen',
    type: types.flag,
    value: isOnline,
  },
  {
    name: 'id',
    summary: msg.idColumn,
    loads: [],
    type: types.lowerCase,
    value: ({ uuid }) => uuid.slice(0, 8),
    cell: ({ uuid }, { idLength }) => ({ text: uuid.slice(0, idLength), colour: 'dim' }),
    layout: { dispensable: 6 },
    isCode: true,
    standsInForName: true,
    isDerived: true,
  },
  COST,
  DUE,
  {
    name: 'note',
    summary: msg.noteColumn,
    loads: [FIELD.hidden.key],
    value: (agent) => flagsOf(agent).join(', '),
    cell(agent) {
      const items = flagsOf(agent).map(
        (state): Message => (state === 'hidden' ? msg.hidden : msg.state({ state })),
      );
      return items.length > 1 ? common.list({ items }) : (items[0] ?? '');
    },
    layout: { dispensable: 3.5 },
    isDerived: true,
  },
];

/** The titles that a Chinese list shows over the columns that no sheet has. */
const LIST_TITLES: Record<string, string> = {
  state: '状态',
  os: '系统',
  last_seen: '最后上报',
  online: '在线',
  due: '距到期',
  note: '说明',
};

/**
 * Of the titles that sheets use, the Chinese ones. The English `cost` and `due` are columns here.
 */
function chineseNames({ name }: AgentColumn): string[] {
  const titles = (SYNONYMS[name] ?? LIST_TITLES[name])?.split(',') ?? [];
  return titles.filter((title) => /[\u4e00-\u9fff]/.test(title));
}

const BY_NAME = new Map<string, AgentColumn>();
for (const column of COLUMNS) {
  const names = [column.name, ...(column.aliases ?? []), ...chineseNames(column)];
  for (const name of new Set(names.map(foldName))) {
    if (BY_NAME.has(name)) throw new Error(`two columns are named ${name}`);
    BY_NAME.set(name, column);
  }
}

/** The column of ngkv's own that goes by this name, in any case and spacing. */
export function findColumn(name: string): AgentColumn | undefined {
  return BY_NAME.get(foldName(name));
}

/**
 * The conventional fields, then those of third parties that these agents hold, which go by their
 * keys.
 */
export function keyColumns(agents: readonly Agent[]): KeyColumn[] {
  return [...FIELD_COLUMNS, ...thirdPartyKeys(agents).map((key) => keyColumn(key))];
}

function noSuchField(name: string, among: readonly AgentColumn[]): Error {
  const names = among.map((column) => column.name);
  return usageError(
    msg.noSuchField({ name }),
    didYouMean(name, [...names, 'tag']) ?? msg.fieldsAre({ names }),
  );
}

/**
 * A column of ngkv's own, or a third party's key. Anything else is an error, never an empty match.
 */
export function columnNamed(name: string, agents: readonly Agent[]): AgentColumn {
  const isHeld = !ruleNamed(name) && agents.some(({ values }) => values.has(name));
  const column = isHeld ? keyColumn(name) : findColumn(name);
  if (!column) throw noSuchField(name, [...COLUMNS, ...keyColumns(agents).slice(FIELDS.length)]);
  return column;
}

/** The key of a field that can be set or unset. */
export function keyOfField(name: string, agents: readonly Agent[] = []): string {
  const key = thirdPartyKeys(agents).includes(name) ? name : findColumn(name)?.key;
  if (!key) throw noSuchField(name, keyColumns(agents));
  return key;
}

export function cellOf(column: AgentColumn, agent: Agent, context: CellContext): Cell {
  return column.cell ? column.cell(agent, context) : bare(column.value(agent, context.now) ?? '');
}
