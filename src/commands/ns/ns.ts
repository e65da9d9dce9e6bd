import { command, group } from '../define';
import { NAMESPACE, WRITE } from '../options';

export const list = command({
  name: 'list',
  summary: 'List namespaces and their kinds',
  examples: ['ngkv ns list', 'ngkv ns list --json'],
}).runs(async () => (await import('./list.run')).list);

export const create = command({
  name: 'create',
  summary: 'Create namespaces (needs the super token)',
  arguments: [{ usage: '<name...>', help: 'the new namespaces' }],
  options: [
    { flags: '--if-absent', help: 'skip a namespace that exists, and exit with 0' },
    ...WRITE,
  ],
  examples: ['ngkv ns create app', 'ngkv ns create global app --if-absent'],
}).runs(async () => (await import('./ns.run')).create);

export const remove = command({
  name: 'delete',
  summary: 'Delete namespaces with all their keys',
  arguments: [{ usage: '<name...>', help: 'the namespaces', complete: 'namespace' }],
  options: WRITE,
  examples: ['ngkv ns delete frontend_nodeget --dry-run', 'ngkv ns delete frontend_nodeget --yes'],
}).runs(async () => (await import('./ns.run')).remove);

const FROM_TO = {
  arguments: [
    { ...NAMESPACE, usage: '<from>' },
    { ...NAMESPACE, usage: '<to>', help: 'the destination, which is created if it is missing' },
  ],
  options: [
    { flags: '--force', help: 'merge into a destination that holds something else' },
    ...WRITE,
  ],
} as const;

const MERGING =
  'If the destination has keys or values that the source does not, ngkv exits with 6. With ' +
  '--force, keys of the same names are replaced, and the others stay.';

export const copy = command({
  name: 'copy',
  summary: "Copy all of a namespace's keys to another",
  description: MERGING,
  ...FROM_TO,
  examples: ['ngkv ns copy frontend_nodeget frontend_dark'],
}).runs(async () => (await import('./copy.run')).copy);

export const rename = command({
  name: 'rename',
  summary: 'Rename a namespace',
  description: `${MERGING} The source is deleted only after the server has confirmed every copy.`,
  ...FROM_TO,
  examples: ['ngkv ns rename frontend_nodeget frontend_dark --yes'],
}).runs(async () => (await import('./copy.run')).rename);

export const ns = group({
  name: 'ns',
  summary: 'List, create, copy, rename and delete namespaces',
  examples: ['ngkv ns list', 'ngkv ns create app'],
  commands: [list, create, copy, rename, remove],
});
