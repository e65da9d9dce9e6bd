import { SECOND } from '../../core/conventions/durations';
import { command, group } from '../define';
import { OVERLAY } from '../manifests/options';
import { duration, ENCODING, SCOPE, WRITE } from '../options';

const TOKEN = {
  usage: '<key>',
  help: "the token's name, or its part before the colon",
  isValue: true,
} as const;
const FOR_MANIFESTS = [
  {
    flags: '--for <file...>',
    help: 'the manifests that it is to diff and apply',
    complete: 'file',
  },
  OVERLAY,
  { flags: '--read-only', help: 'let it diff, but not apply' },
  {
    flags: '--prune',
    help: 'let it use --prune, which gives it every key in the namespaces that the files name',
  },
  ...SCOPE,
  ENCODING,
] as const;

export const list = command({
  name: 'list',
  summary: 'List tokens, and what each may do',
  options: [{ flags: '--all', help: "on a terminal, list each agent's own token too" }],
  examples: ['ngkv token list', 'ngkv token list --json'],
}).runs(async () => (await import('./list.run')).list);

export const create = command({
  name: 'create',
  summary: 'Create a token with only the permissions that manifests or a scheduled job need',
  description:
    'The token is printed once, and saved nowhere. The namespaces that the manifests need are' +
    ' created too, since the new token cannot do that. --dry-run prints its permissions.',
  options: [
    ...FOR_MANIFESTS,
    {
      flags: '--role <job>',
      help: 'the scheduled job that it is to run',
      choices: ['reminders', 'purge', 'track'],
      conflicts: ['for', 'overlay', 'readOnly', 'prune', 'only', 'exclude'],
    },
    {
      flags: '--expires <duration>',
      help: 'how long it is valid, such as 90d',
      parse: duration(SECOND),
    },
    { flags: '--name <name>', help: "its name (default: its job and today's date)" },
    ...WRITE,
  ],
  examples: [
    'ngkv token create --for nodeget.yaml --expires 90d',
    'ngkv token create --for nodeget.yaml --read-only --dry-run',
    'ngkv token create --role purge',
  ],
}).runs(async () => (await import('./create.run')).create);

export const update = command({
  name: 'update',
  summary: "Update a token's permissions to fit manifests; the token itself stays the same",
  description:
    'A read-only token stays read-only. Give --prune, --only and --exclude again to keep them.',
  arguments: [TOKEN],
  options: [...FOR_MANIFESTS, ...WRITE],
  examples: ['ngkv token update ci --for nodeget.yaml --yes'],
}).runs(async () => (await import('./update.run')).update);

export const rotate = command({
  name: 'rotate',
  summary: 'Give a token a new secret; its key and permissions stay the same',
  description:
    'The old secret stops working at once, and so does its password. The new token is printed' +
    " once, and saved nowhere. For an agent's token, use `ngkv agent reissue`.",
  arguments: [TOKEN],
  options: WRITE,
  examples: ['ngkv token rotate ci --dry-run', 'ngkv token rotate ci --yes'],
}).runs(async () => (await import('./rotate.run')).rotate);

export const remove = command({
  name: 'delete',
  summary: 'Delete a token, which stops working at once',
  arguments: [TOKEN],
  options: WRITE,
  examples: ['ngkv token delete ci --dry-run', 'ngkv token delete ci --yes'],
}).runs(async () => (await import('./delete.run')).remove);

export const token = group({
  name: 'token',
  summary: 'Manage tokens with few permissions, for CI and cron (needs the super token)',
  examples: ['ngkv token list', 'ngkv token create --role reminders'],
  commands: [list, create, update, rotate, remove],
});
