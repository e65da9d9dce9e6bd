import { SETTINGS } from '../../history/settings';
import type { ArgumentSpec, CommandSpec } from '../spec';
import { WRITE } from './shared';

const SAVED: ArgumentSpec = { usage: '<name>', help: 'the context', complete: 'context' };
const SETTING = { help: Object.keys(SETTINGS).join(', '), choices: Object.keys(SETTINGS) };

export const HISTORY_COMMANDS: CommandSpec[] = [
  {
    name: 'history',
    summary: 'List the writes made from this machine, or show one',
    arguments: [{ usage: '[id]', help: 'the entry to show', complete: 'history' }],
    options: [{ flags: '-n, --limit <n>', help: 'only the newest N entries' }],
    examples: ['ngkv history -n 10', 'ngkv history --json'],
    load: async () => (await import('../../commands/history')).history,
  },
  {
    name: 'undo',
    summary: 'Put back what a write changed',
    description:
      'Repeated, it walks further back. It refuses when one of the keys has changed since.',
    arguments: [
      {
        usage: '[id]',
        help: "the entry (default: this server's newest write that stands)",
        complete: 'history',
      },
    ],
    options: WRITE,
    examples: ['ngkv undo --dry-run', 'ngkv undo --yes'],
    load: async () => (await import('../../commands/undo')).undo,
  },
];

export const SETUP_COMMANDS: CommandSpec[] = [
  {
    name: 'context',
    summary: 'Save servers and switch between them',
    examples: ['ngkv context add prod --url https://nodeget.example.com', 'ngkv context list'],
    commands: [
      {
        name: 'add',
        summary: 'Save a server, given with --url, and its token',
        description:
          'The token comes from --token-file, standard input or a prompt, and is saved owner-only. --ca-file is remembered too. The first context becomes the current one.',
        arguments: [{ usage: '<name>', help: 'a name for it' }],
        options: [{ flags: '--force', help: 'replace a context of that name' }],
        examples: [
          'ngkv context add prod --url https://nodeget.example.com',
          'ngkv context add lab --url http://127.0.0.1:2211 --token-file token.txt',
        ],
        load: async () => (await import('../../commands/context')).add,
      },
      {
        name: 'use',
        summary: 'Make a context the current one',
        arguments: [SAVED],
        examples: ['ngkv context use prod'],
        load: async () => (await import('../../commands/context')).use,
      },
      {
        name: 'list',
        summary: 'List the saved contexts',
        examples: ['ngkv context list'],
        load: async () => (await import('../../commands/context')).list,
      },
      {
        name: 'remove',
        summary: 'Forget a context and its token',
        arguments: [SAVED],
        examples: ['ngkv context remove lab'],
        load: async () => (await import('../../commands/context')).remove,
      },
    ],
  },
  {
    name: 'status',
    summary: "Show the server's version, latency and size, and what the token may do",
    examples: ['ngkv status', 'ngkv status --json'],
    load: async () => (await import('../../commands/status')).status,
  },
  {
    name: 'config',
    summary: 'Show and set how much history is kept',
    examples: ['ngkv config get', 'ngkv config set history.expiration_time 30d'],
    commands: [
      {
        name: 'get',
        summary: 'Show one setting, or all',
        arguments: [{ usage: '[name]', ...SETTING }],
        examples: ['ngkv config get', 'ngkv config get history.max_records'],
        load: async () => (await import('../../commands/config')).get,
      },
      {
        name: 'set',
        summary: 'Change a setting',
        arguments: [
          { usage: '<name>', ...SETTING },
          { usage: '<value>', help: 'a count, a duration or a size; -1 turns it off' },
        ],
        examples: [
          'ngkv config set history.max_bytes 64MiB',
          'ngkv config set history.expiration_time -1',
        ],
        load: async () => (await import('../../commands/config')).set,
      },
      {
        name: 'unset',
        summary: 'Put a setting back to its default',
        arguments: [{ usage: '<name>', ...SETTING }],
        examples: ['ngkv config unset history.max_bytes'],
        load: async () => (await import('../../commands/config')).unset,
      },
    ],
  },
  {
    name: 'completion',
    summary: "Print a shell's completion script",
    arguments: [{ usage: '<shell>', help: 'bash, zsh or fish', choices: ['bash', 'zsh', 'fish'] }],
    examples: [
      'eval "$(ngkv completion bash)"    # in ~/.bashrc',
      'source <(ngkv completion zsh)     # in ~/.zshrc, after compinit',
      'ngkv completion fish | source     # in ~/.config/fish/config.fish',
    ],
    load: async () => (await import('../../commands/completion')).completion,
  },
  {
    name: 'sandbox',
    summary: 'Try or rehearse against a NodeGet server in memory',
    description:
      'It runs COMMAND, or else a shell, with ngkv pointed at the sandbox, and discards everything afterwards. Saved contexts, proxies and the real history are out of reach inside. With --port and no COMMAND it only serves, and prints its URL and token.',
    arguments: [
      { usage: '[command...]', help: 'what to run, after --', isValue: true, complete: 'file' },
    ],
    options: [
      { flags: '--demo', help: 'start with a fleet of a dozen agents' },
      {
        flags: '--from <file>',
        help: 'start with what a manifest holds',
        repeats: true,
        complete: 'file',
      },
      { flags: '--port <n>', help: 'listen on this loopback port; 0 for any' },
      { flags: '--max-keys <n>', help: 'the most keys it holds, markers included (default 65536)' },
      {
        flags: '--when-full <what>',
        help: 'refuse a new key (the default), or evict the oldest written',
        choices: ['refuse', 'evict'],
      },
      { flags: '--ttl <duration>', help: 'expire a key this long after its last write' },
    ],
    examples: [
      'ngkv sandbox --demo',
      'ngkv sandbox --from backup.yaml -- ngkv apply nodeget.yaml --yes',
      'ngkv sandbox --port 2211',
    ],
    load: async () => (await import('../../commands/sandbox')).sandbox,
  },
];
