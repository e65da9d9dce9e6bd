import { command, group } from '../define';
import { WRITE } from '../options';

export const list = command({
  name: 'list',
  summary: 'List namespaces and their kinds',
  examples: ['ngkv ns list', 'ngkv ns list --json'],
}).runs(async () => (await import('./list.run')).list);

export const create = command({
  name: 'create',
  summary: 'Create namespaces, which takes the super token',
  arguments: [{ usage: '<name...>', help: 'the new namespaces' }],
  options: [{ flags: '--if-absent', help: 'leave one that exists, and exit 0' }, ...WRITE],
  examples: ['ngkv ns create app', 'ngkv ns create global app --if-absent'],
}).runs(async () => (await import('./ns.run')).create);

export const remove = command({
  name: 'delete',
  summary: 'Delete namespaces with all their keys',
  arguments: [{ usage: '<name...>', help: 'the namespaces', complete: 'namespace' }],
  options: WRITE,
  examples: ['ngkv ns delete frontend_nodeget --dry-run', 'ngkv ns delete frontend_nodeget --yes'],
}).runs(async () => (await import('./ns.run')).remove);

export const ns = group({
  name: 'ns',
  summary: 'List, create and delete namespaces',
  examples: ['ngkv ns list', 'ngkv ns create app'],
  commands: [list, create, remove],
});
