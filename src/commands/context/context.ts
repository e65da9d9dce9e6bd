import { command, group } from '../define';

const SAVED = { usage: '<name>', help: 'the context', complete: 'context' } as const;

export const add = command({
  name: 'add',
  summary: 'Save a server, given with --url, and its token',
  description:
    'The token comes from --token-file, standard input or a prompt, and is saved in a file ' +
    'that only you can read. --ca-file is saved too. On a terminal, ngkv tests the token ' +
    'first, and offers to trust an unknown certificate. The first context becomes the current' +
    ' one.',
  arguments: [{ usage: '<name>', help: 'a name for it' }],
  options: [{ flags: '--force', help: 'replace a context of that name' }],
  examples: [
    'ngkv context add prod --url https://nodeget.example.com',
    'ngkv context add lab --url http://127.0.0.1:2211 --token-file token.txt',
  ],
}).runs(async () => (await import('./context.run')).add);

export const use = command({
  name: 'use',
  summary: 'Make a context the current one',
  arguments: [SAVED],
  examples: ['ngkv context use prod'],
}).runs(async () => (await import('./context.run')).use);

export const list = command({
  name: 'list',
  summary: 'List the saved contexts',
  examples: ['ngkv context list'],
}).runs(async () => (await import('./context.run')).list);

export const remove = command({
  name: 'remove',
  summary: 'Forget a context and its token',
  arguments: [SAVED],
  examples: ['ngkv context remove lab'],
}).runs(async () => (await import('./context.run')).remove);

export const context = group({
  name: 'context',
  summary: 'Save servers and switch between them',
  examples: ['ngkv context add prod --url https://nodeget.example.com', 'ngkv context list'],
  commands: [add, use, list, remove],
});
