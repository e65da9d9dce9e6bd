import type { ArgumentSpec, OptionSpec } from '../spec';

function grouped(group: string, options: OptionSpec[]): OptionSpec[] {
  return options.map((option) => ({ ...option, group }));
}

export const GLOBAL_OPTIONS: OptionSpec[] = [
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

export const WRITE = grouped('Writing:', [
  { flags: '--dry-run', help: 'show the plan and change nothing' },
  { flags: '-y, --yes', help: 'confirm without being asked' },
  { flags: '--no-validate', help: 'skip the checks of conventional keys' },
  { flags: '--no-history', help: 'do not record the change for undo' },
]);

export const DELETED: OptionSpec = { flags: '--deleted', help: 'let deleted agents count too' };
export const PREPARE: OptionSpec = {
  flags: '--create-ns',
  help: 'prepare a UUID ahead of its first report',
};
export const CREATE_NS: OptionSpec = {
  flags: '--create-ns',
  help: 'create the namespace if it is missing',
};
export const SECRETS: OptionSpec = { flags: '--secrets', help: 'include secret values' };
export const ENCODING: OptionSpec = {
  flags: '--encoding <name>',
  help: 'the encoding of a file without a byte-order mark (default utf-8)',
  complete: ['utf-8', 'gbk', 'big5', 'shift_jis', 'euc-kr', 'windows-1252', 'utf-16le'],
};
export const OUTPUT: OptionSpec = {
  flags: '-o, --output <file>',
  help: 'write to this file, in one step',
  complete: 'file',
};

export const SELECTION = grouped('Selecting agents (all must hold):', [
  { flags: '--all', help: 'every agent' },
  {
    flags: '--where <field=value>',
    help: 'such as tag=prod, region!=JP, name=tokyo-*, or name= for unset',
    repeats: true,
    complete: 'filter',
  },
  { flags: '--due <duration>', help: 'expiring within this time, or overdue' },
  DELETED,
]);

export const SELECTION_TO_CHANGE = [
  ...SELECTION,
  ...grouped('Selecting agents (all must hold):', [
    { flags: '--allow-empty', help: 'exit 0 when no agent matches' },
    PREPARE,
  ]),
];

export const AGENT_OPTION: OptionSpec = {
  flags: '--agent <agent...>',
  help: 'agents by name, UUID or UUID prefix',
  complete: 'agent',
  group: SELECTION[0]?.group,
};

export function agentArgument(
  usage: string,
  help = 'a name, a UUID, or 8 or more of its first characters',
): ArgumentSpec {
  return { usage, help, complete: 'agent' };
}
