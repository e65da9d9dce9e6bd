import { SECOND } from '../../core/conventions/durations';
import { command, group } from '../define';
import { duration, ENCODING, SCOPE, WRITE } from '../options';

const TOKEN = { usage: '<key>', help: "the token's key or name", isValue: true } as const;
const FOR_MANIFESTS = [
  {
    flags: '--for <file...>',
    help: 'the manifests that it is to diff and apply',
    complete: 'file',
  },
  { flags: '--read-only', help: 'let it diff, but not apply' },
  { flags: '--prune', help: "let it use --prune, which opens all of the files' namespaces" },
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
  summary: 'Make the narrowest token for manifests or for a scheduled job',
  description:
    'It prints the token once, and keeps it nowhere. It also creates the namespaces that the ' +
    'manifests need, which that token could not. --dry-run prints the limits.',
  options: [
    ...FOR_MANIFESTS,
    {
      flags: '--role <job>',
      help: 'the scheduled job that it is to run',
      choices: ['reminders', 'purge', 'track'],
      conflicts: ['for', 'readOnly', 'prune', 'only', 'exclude'],
    },
    {
      flags: '--expires <duration>',
      help: 'how long it works, such as 90d',
      parse: duration(SECOND),
    },
    { flags: '--name <name>', help: 'what to call it (default: its job and the day)' },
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
  summary: "Fit a token's rights to manifests again, and keep its secret",
  description: 'A read-only token stays so. Give --prune, --only and --exclude again to keep them.',
  arguments: [TOKEN],
  options: [...FOR_MANIFESTS, ...WRITE],
  examples: ['ngkv token update ci --for nodeget.yaml --yes'],
}).runs(async () => (await import('./update.run')).update);

export const remove = command({
  name: 'delete',
  summary: 'Delete a token, which stops working at once',
  arguments: [TOKEN],
  options: WRITE,
  examples: ['ngkv token delete ci --dry-run', 'ngkv token delete ci --yes'],
}).runs(async () => (await import('./delete.run')).remove);

export const token = group({
  name: 'token',
  summary: 'Make narrow tokens for CI and cron, with the super token',
  examples: ['ngkv token list', 'ngkv token create --role reminders'],
  commands: [list, create, update, remove],
});
