import { command } from '../define';
import { ENCODING, NO_VALIDATE, SCOPE, WRITE } from '../options';

const FILES = {
  usage: '<file...>',
  help: 'YAML or JSON manifests, folders of them, or - for standard input',
  complete: 'file',
} as const;
const COMPARING = [
  { flags: '--prune', help: "also delete keys that the files' namespaces hold and the files lack" },
  ...SCOPE,
  { flags: '--deleted', help: 'let the namespaces of retired agents come back' },
  ENCODING,
] as const;

export const diff = command({
  name: 'diff',
  summary: 'Show what apply would change; exit 8 if anything',
  arguments: [FILES],
  options: [...COMPARING, NO_VALIDATE],
  examples: [
    'ngkv diff nodeget.yaml',
    "ngkv diff nodeget.yaml --prune --exclude '*/metadata_expire_time'",
  ],
}).runs(async () => (await import('./apply.run')).diff);

export const apply = command({
  name: 'apply',
  summary: 'Make the store match manifests',
  description:
    "It creates missing namespaces. Prune never deletes a secret, an agent's private keys, or " +
    "another program's state or settings.",
  arguments: [FILES],
  options: [...COMPARING, ...WRITE],
  examples: [
    'ngkv apply nodeget.yaml',
    'ngkv apply nodeget.yaml --prune --yes',
    'ngkv apply backup.yaml --only @oslo-1',
  ],
}).runs(async () => (await import('./apply.run')).apply);
