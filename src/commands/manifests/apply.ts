import { command } from '../define';
import { NO_VALIDATE, WRITE } from '../options';
import { COMPARING, FILES } from './options';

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
  summary: 'Make the store match manifests, or carry out a saved plan',
  description:
    "It creates missing namespaces. --prune never deletes a secret, an agent's private keys, " +
    "or another program's state or settings.",
  arguments: [FILES],
  options: [...COMPARING, ...WRITE],
  examples: [
    'ngkv apply nodeget.yaml',
    'ngkv apply plan.json',
    'ngkv apply nodeget.yaml --prune --allow prune',
    'ngkv apply backup.yaml --only @oslo-1',
  ],
}).runs(async () => (await import('./apply.run')).apply);
