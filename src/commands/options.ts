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
  { flags: '--context <name>', help: 'a saved server (or NGKV_CONTEXT)', complete: 'context' },
  {
    flags: '--token-file <path>',
    help: 'a file that holds the token (or NODEGET_TOKEN)',
    complete: 'file',
  },
  { flags: '--ca-file <path>', help: 'PEM certificates to trust', complete: 'file' },
  { flags: '--timeout <duration>', help: 'time for each request, with its retries (default 30s)' },
  { flags: '--json', help: 'print one JSON document' },
  { flags: '--verbose', help: 'trace requests on stderr, without values' },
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
  help: 'skip the checks of conventional keys',
  group: WRITING,
} as const;
export const WRITE = [
  DRY_RUN,
  YES,
  ALLOW,
  NO_VALIDATE,
  { flags: '--no-history', help: 'do not record the change for undo', group: WRITING },
] as const;

export const DELETED = { flags: '--deleted', help: 'let deleted agents count too' } as const;
export const PREPARE = {
  flags: '--create-ns',
  help: 'prepare a UUID ahead of its first report',
} as const;
export const CREATE_NS = {
  flags: '--create-ns',
  help: 'create the namespace if it is missing',
} as const;
export const SECRETS = { flags: '--secrets', help: 'include secret values' } as const;
export const OUTPUT = {
  flags: '-o, --output <file>',
  help: 'write to this file, in one step',
  complete: 'file',
} as const;
export const REPLACE = {
  flags: '-y, --yes',
  help: 'replace a file that holds what the export lacks, without being asked',
} as const;
export const ENCODING = {
  flags: '--encoding <name>',
  help: 'the encoding of a file without a byte-order mark (default utf-8)',
  complete: ['utf-8', 'gbk', 'big5', 'shift_jis', 'euc-kr', 'windows-1252', 'utf-16le'],
} as const;
export const EXPIRE_FORMAT = {
  flags: '--expire-format <form>',
  help: 'store dates in this form, not in the one that the server uses',
  choices: ['ms', 'date'],
} as const;
export const TIME_ZONE = {
  flags: '--time-zone <zone>',
  help: 'the zone that decides the day of a time, such as Asia/Shanghai',
  parse: parseTimeZone,
} as const;

export const ONLY = {
  flags: '--only <pattern>',
  help: 'only what matches NS or NS/KEY, where * is anything',
  repeats: true,
  complete: 'pattern',
} as const;
export const SCOPE = [
  ONLY,
  {
    flags: '--exclude <pattern>',
    help: 'nothing that matches NS or NS/KEY',
    repeats: true,
    complete: 'pattern',
  },
] as const;

const SELECTING = 'Selecting agents (all must hold):';
export const SELECTION = [
  { flags: '--all', help: 'every agent', group: SELECTING },
  {
    flags: '--where <field=value>',
    help: 'such as tag=prod, region=JP,HK, name!=tokyo-* or price>5',
    repeats: true,
    complete: 'filter',
    group: SELECTING,
  },
  {
    flags: '--missing <field>',
    help: 'without this field',
    repeats: true,
    complete: 'column',
    group: SELECTING,
  },
  {
    flags: '--has <field>',
    help: 'with this field',
    repeats: true,
    complete: 'column',
    group: SELECTING,
  },
  {
    flags: '--search <text>',
    help: 'with this in a name, host name, tag, provider, remark or UUID',
    group: SELECTING,
  },
  { flags: '--due <duration>', help: 'expiring within this time, or overdue', group: SELECTING },
  {
    flags: '--offline <duration>',
    help: 'silent for this long, or with no summary left',
    group: SELECTING,
  },
  { ...DELETED, group: SELECTING },
] as const;

export const ALLOW_EMPTY = {
  flags: '--allow-empty',
  help: 'exit 0 when no agent matches',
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
  help = 'a name, a UUID, or 8 or more of its first characters',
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
