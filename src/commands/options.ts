import { parseCount } from '../core/conventions/decimals';
import { parseDuration } from '../core/conventions/durations';
import { parseTimeZone } from '../core/conventions/time-zones';
import { parseRiskCodes, RISK_CODES } from '../core/risk-codes';
import type { OptionSpec } from './define';

// Arguments and options that several commands share. `as const` keeps their text, which gives
// inputs their types.

export const count =
  (least = 1, most?: number) =>
  (text: string, flag: string) =>
    parseCount(text, flag, least, most) as number;
export const duration =
  (least = 1) =>
  (text: string, flag: string) =>
    parseDuration(text, flag, least);

export const GLOBAL_OPTIONS: readonly OptionSpec[] = [
  { flags: '--url <url>', help: 'the server: http(s)://, ws(s):// or unix:/path (or NODEGET_URL)' },
  {
    flags: '--context <name>',
    help: 'use this saved server (or NGKV_CONTEXT)',
    complete: 'context',
  },
  {
    flags: '--token-file <path>',
    help: 'a file that holds the token (or NODEGET_TOKEN)',
    complete: 'file',
  },
  { flags: '--ca-file <path>', help: 'PEM certificates to trust', complete: 'file' },
  {
    flags: '--timeout <duration>',
    help: 'time limit for each request, retries included (default 30s)',
  },
  { flags: '--json', help: 'print one JSON document' },
  { flags: '--verbose', help: 'log requests on stderr, without values' },
];

const WRITING = 'Writing:';
/**
 * Having this option is what makes a command one that writes: it takes the lock, and under it sends
 * nothing.
 */
export const DRY_RUN = {
  flags: '--dry-run',
  help: 'show the plan and change nothing',
  group: WRITING,
} as const;
export const YES = {
  flags: '-y, --yes',
  help: 'confirm without being asked',
  group: WRITING,
} as const;
export const ALLOW = {
  flags: '--allow <codes>',
  help: 'approve only the risks with these codes, such as lower-limit,prune',
  repeats: true,
  parse: parseRiskCodes,
  complete: Object.keys(RISK_CODES),
  group: WRITING,
} as const;
export const NO_VALIDATE = {
  flags: '--no-validate',
  help: 'do not check the values of keys that NodeGet gives a meaning',
  group: WRITING,
} as const;
export const WRITE = [
  DRY_RUN,
  YES,
  ALLOW,
  NO_VALIDATE,
  {
    flags: '--no-history',
    help: 'do not record the change in the history, so it cannot be undone',
    group: WRITING,
  },
] as const;

export const DELETED = { flags: '--deleted', help: 'include deleted agents' } as const;
export const PREPARE = {
  flags: '--create-ns',
  help: 'accept the UUID of an agent that has not reported yet, and create its namespace',
} as const;
export const CREATE_NS = {
  flags: '--create-ns',
  help: 'create the namespace if it is missing',
} as const;
export const SECRETS = { flags: '--secrets', help: 'include secret values' } as const;
export const OUTPUT = {
  flags: '-o, --output <file>',
  help: 'write to this file, which is never left half written',
  complete: 'file',
} as const;
export const REPLACE = {
  flags: '-y, --yes',
  help: 'replace the file without asking, even if it holds things that the new export lacks',
} as const;
export const ENCODING = {
  flags: '--encoding <name>',
  help: 'the encoding of a file without a byte-order mark (default utf-8)',
  complete: ['utf-8', 'gbk', 'big5', 'shift_jis', 'euc-kr', 'windows-1252', 'utf-16le'],
} as const;
export const EXPIRE_FORMAT = {
  flags: '--expire-format <form>',
  help: 'store dates in this form, instead of the one that the server already uses',
  choices: ['ms', 'date'],
} as const;
export const TIME_ZONE = {
  flags: '--time-zone <zone>',
  help: 'the time zone for turning a time into a date, such as Asia/Shanghai',
  parse: parseTimeZone,
} as const;

export const ONLY = {
  flags: '--only <pattern>',
  help: 'only what matches NS or NS/KEY; * matches any text',
  repeats: true,
  complete: 'pattern',
} as const;
export const SCOPE = [
  ONLY,
  {
    flags: '--exclude <pattern>',
    help: 'leave out what matches NS or NS/KEY',
    repeats: true,
    complete: 'pattern',
  },
] as const;

const SELECTING = 'Selecting agents (every condition must match):';
export const SELECTION = [
  { flags: '--all', help: 'every agent', group: SELECTING },
  {
    flags: '--where <field=value>',
    help: "a condition, such as tag=prod, region=JP,HK, 'name!=tokyo-*' or 'price>5'",
    repeats: true,
    complete: 'filter',
    group: SELECTING,
  },
  {
    flags: '--missing <field>',
    help: 'agents that lack this field',
    repeats: true,
    complete: 'column',
    group: SELECTING,
  },
  {
    flags: '--has <field>',
    help: 'agents that have this field',
    repeats: true,
    complete: 'column',
    group: SELECTING,
  },
  {
    flags: '--search <text>',
    help: 'agents with this text in their name, host name, tags, provider, remark, UUID or custom keys, or in the region of this name',
    group: SELECTING,
  },
  {
    flags: '--due <duration>',
    help: 'agents that expire within this time, or have expired',
    group: SELECTING,
  },
  {
    flags: '--offline <duration>',
    help: 'agents that have not reported for this long, or have no summary rows left',
    group: SELECTING,
  },
  { ...DELETED, group: SELECTING },
] as const;

export const ALLOW_EMPTY = {
  flags: '--allow-empty',
  help: 'exit with 0 when no agent matches',
  group: SELECTING,
} as const;
export const SELECTION_TO_CHANGE = [
  ...SELECTION,
  ALLOW_EMPTY,
  { ...PREPARE, group: SELECTING },
] as const;

export const AGENT_OPTION = {
  flags: '--agent <agent...>',
  help: 'agents by name, UUID or UUID prefix',
  complete: 'agent',
  group: SELECTING,
} as const;

export function agentArgument<const Usage extends string>(
  usage: Usage,
  help = 'a name, a UUID, or at least the first 8 characters of a UUID',
) {
  return { usage, help, complete: 'agent' } as const;
}

export const AGENTS = agentArgument('[agent...]');
export const NAMESPACE = {
  usage: '<ns>',
  help: 'the namespace, or @AGENT',
  complete: 'namespace',
} as const;
export const KEY = { usage: '<key>', help: 'the key', complete: 'key' } as const;
