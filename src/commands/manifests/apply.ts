import { command } from '../define';
import { ENCODING, NO_VALIDATE, SCOPE, WRITE } from '../options';

const FILES = {
  usage: '<file...>',
  help: 'YAML or JSON manifests, folders of them, or - for standard input',
  complete: 'file',
} as const;
const COMPARING = [
  {
    flags: '--prune',
    help: 'in the namespaces that the files name, also delete keys that the files lack',
  },
  ...SCOPE,
  { flags: '--deleted', help: 'allow the namespaces of retired agents to be created again' },
  ENCODING,
] as const;

export const diff = command({
  name: 'diff',
  insteadOf: { '-f': 'ngkv diff FILE', '--file': 'ngkv diff FILE' },
  summary: 'Show what apply would change, and exit with 8 if there is anything',
  arguments: [FILES],
  options: [...COMPARING, NO_VALIDATE],
  examples: [
    'ngkv diff nodeget.yaml',
    "ngkv diff nodeget.yaml --prune --exclude '*/metadata_expire_time'",
  ],
}).runs(async () => (await import('./apply.run')).diff);

export const apply = command({
  name: 'apply',
  insteadOf: { '-f': 'ngkv apply FILE', '--file': 'ngkv apply FILE' },
  summary: 'Make the store match manifests',
  description:
    "It creates missing namespaces. --prune never deletes a secret, an agent's private keys, " +
    "or another program's state or settings.",
  arguments: [FILES],
  options: [...COMPARING, ...WRITE],
  examples: [
    'ngkv apply nodeget.yaml',
    'ngkv apply nodeget.yaml --prune --yes',
    'ngkv apply backup.yaml --only @oslo-1',
  ],
}).runs(async () => (await import('./apply.run')).apply);
