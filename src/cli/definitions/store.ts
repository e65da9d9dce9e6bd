import type { ArgumentSpec, CommandSpec, OptionSpec } from '../spec';
import { CREATE_NS, ENCODING, SECRETS, WRITE } from './shared';

const NAMESPACE: ArgumentSpec = { usage: '<ns>', help: 'the namespace', complete: 'namespace' };
const KEY: ArgumentSpec = { usage: '<key>', help: 'the key', complete: 'key' };
const PREFIX: ArgumentSpec = {
  usage: '[prefix]',
  help: 'only keys that start with this',
  complete: 'key',
};
const TYPE: OptionSpec = {
  flags: '--type <type>',
  help: 'take the value as this, with no conversion',
  choices: ['string', 'json'],
};

export const NS: CommandSpec = {
  name: 'ns',
  summary: 'List, create and delete namespaces',
  examples: ['ngkv ns list', 'ngkv ns create app'],
  commands: [
    {
      name: 'list',
      summary: 'List namespaces and their kinds',
      examples: ['ngkv ns list', 'ngkv ns list --json'],
      load: async () => (await import('../../commands/ns')).list,
    },
    {
      name: 'create',
      summary: 'Create namespaces, which takes the super token',
      arguments: [{ usage: '<name...>', help: 'the new namespaces' }],
      options: [{ flags: '--if-absent', help: 'leave one that exists, and exit 0' }, ...WRITE],
      examples: ['ngkv ns create app', 'ngkv ns create global app --if-absent'],
      load: async () => (await import('../../commands/ns')).create,
    },
    {
      name: 'delete',
      summary: 'Delete namespaces with all their keys',
      arguments: [{ usage: '<name...>', help: 'the namespaces', complete: 'namespace' }],
      options: WRITE,
      examples: [
        'ngkv ns delete frontend_nodeget --dry-run',
        'ngkv ns delete frontend_nodeget --yes',
      ],
      load: async () => (await import('../../commands/ns')).remove,
    },
  ],
};

export const KEYS: CommandSpec = {
  name: 'key',
  summary: 'Read and write keys',
  examples: ['ngkv key list global --values', 'ngkv key set global database_limit_task 7d'],
  commands: [
    {
      name: 'list',
      summary: "List a namespace's keys",
      arguments: [NAMESPACE, PREFIX],
      options: [
        { flags: '--values', help: 'show the values too' },
        { flags: '--all', help: 'show the namespace marker too' },
        SECRETS,
      ],
      examples: ['ngkv key list global', 'ngkv key list global database_limit_ --values --json'],
      load: async () => (await import('../../commands/key-list')).list,
    },
    {
      name: 'get',
      summary: "Print a key's value",
      description:
        'A string prints bare and anything else as JSON. An absent key is exit 3; a stored null is not.',
      arguments: [NAMESPACE, KEY],
      options: [
        { flags: '--default <value>', help: 'print this when the key is absent', isValue: true },
      ],
      examples: ['ngkv key get frontend_nodeget title', 'ngkv key get global retries --default 3'],
      load: async () => (await import('../../commands/key-get')).get,
    },
    {
      name: 'set',
      summary: "Set a key's value",
      description:
        'A conventional key takes its own type (7d, jp, a,b) and is checked. For any other key the value is JSON when it is an object, an array, a quoted string, true, false, null or a plain number, and a string otherwise.\n\nThe server has no compare-and-set, so --if-absent and --if-value check and then write: another writer can come between the two.',
      arguments: [
        NAMESPACE,
        KEY,
        {
          usage: '[value]',
          help: 'the value; put -- before one that starts with a dash',
          isValue: true,
        },
      ],
      options: [
        {
          flags: '--file <path>',
          help: 'read the value from a file, or - for standard input',
          complete: 'file',
        },
        TYPE,
        ENCODING,
        {
          flags: '--if-absent',
          help: 'leave a key that exists, and exit 0',
          conflicts: ['ifValue'],
        },
        {
          flags: '--if-value <value>',
          help: 'write only if the key holds this; otherwise exit 6',
          isValue: true,
          conflicts: ['createNs'],
        },
        CREATE_NS,
        ...WRITE,
      ],
      examples: [
        'ngkv key set global database_limit_task 7d',
        `ngkv key set app config '{"retries": 3}' --create-ns`,
        'echo "Back at noon" | ngkv key set frontend_nodeget description --file -',
      ],
      load: async () => (await import('../../commands/key-set')).set,
    },
    {
      name: 'del',
      summary: 'Delete keys',
      description: 'Deleting an absent key is no error.',
      arguments: [NAMESPACE, { usage: '[key...]', help: 'the keys', complete: 'key' }],
      options: [
        {
          flags: '--prefix <prefix>',
          help: 'delete every key that starts with this',
          complete: 'key',
        },
        ...WRITE,
      ],
      examples: [
        'ngkv key del frontend_nodeget description',
        'ngkv key del global --prefix tmp_ --yes',
      ],
      load: async () => (await import('../../commands/key-delete')).del,
    },
    {
      name: 'edit',
      summary: 'Edit a value in $VISUAL or $EDITOR',
      description:
        'The editor opens again while the value is invalid. What cannot be saved is kept in a file.',
      arguments: [NAMESPACE, KEY],
      options: [TYPE, CREATE_NS, ...WRITE],
      examples: ['ngkv key edit frontend_nodeget custom_head'],
      load: async () => (await import('../../commands/key-edit')).edit,
    },
    {
      name: 'watch',
      summary: 'Print a line for each change, until Ctrl-C',
      description:
        'It polls, so a change that is reverted within one interval is not seen. With --json it prints JSON Lines.',
      arguments: [NAMESPACE, PREFIX],
      options: [{ flags: '--interval <duration>', help: 'time between polls (default 2s)' }],
      examples: [
        'ngkv key watch global',
        'ngkv key watch global database_limit_ --interval 10s --json',
      ],
      load: async () => (await import('../../commands/key-watch')).watch,
    },
  ],
};
