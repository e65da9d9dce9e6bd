import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, OSLO, test } from '../support';
import { manifest } from './support';

test('an --only that matches nothing neither replaces a backup nor passes a drift check', async ({
  ngkv,
  server,
}) => {
  await server.seed({ global: { k: 1 } });
  const text = manifest('global: {k: 2}');
  ngkv.file('backup.yaml', text);
  for (const words of [
    'export -o backup.yaml',
    'diff backup.yaml',
    'apply backup.yaml --prune -y',
  ]) {
    expect((await ngkv(`${words} --only globl`)).code, words).toBe(3);
  }
  expect(readFileSync(join(ngkv.home, 'backup.yaml'), 'utf8')).toBe(text);
});

test('a pattern names an agent in any case', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: { metadata_expire_time: '', stale: 1 } });
  await ngkv(`apply - --prune -y --exclude ${OSLO.toUpperCase()}/metadata_expire_time`, {
    stdin: manifest(`${OSLO}: {}`),
  });
  expect(await server.dump()).toEqual({ [OSLO]: { metadata_expire_time: '' } });
});

test('a folder includes linked folders once, and not its schema', async ({ ngkv, server }) => {
  await server.seed({ app: { shared: 2, stale: 3 } });
  ngkv.file('own/a.yaml', manifest('app: {own: 1}'));
  ngkv.file('own/ngkv.schema.json', '{"title": "not a manifest"}');
  ngkv.file('shared/b.yaml', manifest('app: {shared: 2}'));
  symlinkSync('../shared', join(ngkv.home, 'own/shared'));
  symlinkSync('../own', join(ngkv.home, 'shared/loop'));
  expect((await ngkv('apply own --prune -y')).code).toBe(0);
  expect(await server.dump()).toEqual({ app: { own: 1, shared: 2 } });
});

test('a key with a star, and tags that are null, are faults with a place', async ({
  ngkv,
  server,
}) => {
  await server.seed({ [OSLO]: {} });
  const { error } = await ngkv('apply - --json', {
    stdin: manifest(`${OSLO}:`, '  a*b: 1', '  metadata_tags: null'),
  });
  expect(error.details).toEqual([
    expect.stringMatching(/^standard input:4: .*cannot hold a \*/),
    expect.stringMatching(/^standard input:5: .*array of strings/),
  ]);
});
