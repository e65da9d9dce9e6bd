import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, HOUR, kvLimit, proxyTo, SOME_TOKEN, test } from '../support';
import { ROOT } from '../support/cli';

/**
 * Written by the first release. Users have files like these, so they are never regenerated or
 * edited.
 */
const FIXTURES = join(ROOT, 'test/fixtures/v1');

function install(ngkv, adapt = (text) => text) {
  const read = (name) => adapt(readFileSync(join(FIXTURES, name), 'utf8'));
  ngkv.file('config/ngkv/settings.json', read('settings.json'), 0o600);
  for (const name of readdirSync(join(FIXTURES, 'history')))
    ngkv.file(`state/ngkv/history/${name}`, read(`history/${name}`), 0o600);
}

test('version 1 settings open whole', async ({ ngkv, server }) => {
  install(ngkv);
  expect((await ngkv('config get --json')).json).toEqual({
    language: 'auto',
    'history.max_records': 500,
    'history.expiration_time': -1,
    'history.max_bytes': 64 * 2 ** 20,
    'history.checking_time': 2 * HOUR,
  });
  expect((await ngkv('context list --json')).json).toMatchObject([
    { name: 'local', url: 'unix:/run/nodeget.sock', current: false },
    { name: 'prod', url: 'https://nodeget.example.com', current: true },
  ]);

  const { url, requests } = await proxyTo(server);
  install(ngkv, (text) => text.replace('https://nodeget.example.com', url));
  await ngkv('ns list', { env: { NODEGET_URL: undefined, NODEGET_TOKEN: undefined } });
  expect(requests[0][0].params.token).toBe(SOME_TOKEN);
});

test('a version 1 history opens whole', async ({ ngkv }) => {
  install(ngkv);
  const { json, stderr } = await ngkv('history --json');
  expect(stderr).toBe('');
  expect(json.map(({ id, command, undoes, undone }) => [id, command, undoes, undone])).toEqual([
    ['8283fde6', 'ngkv key set app note', undefined, false],
    ['ee7161cd', 'ngkv undo --yes', '14aa90d6', false],
    ['14aa90d6', 'ngkv ns delete old --yes', undefined, true],
    ['118cf0a7', 'ngkv key del app login', undefined, false],
    ['16c16615', 'ngkv apply app.json', undefined, false],
  ]);
  expect(json[0].changes).toMatchObject([
    { key: 'note', before_unknown: true, after: 'hello', status: 'unknown' },
  ]);
  expect(json[2].changes).toMatchObject([
    { op: 'delete-namespace', before: { nothing: null, tags: ['东京', 1.5] } },
  ]);
  expect(json[4]).toMatchObject({
    time: '2027-01-02T08:17:49.261Z',
    server: 'http://127.0.0.1:41699',
    changes: [
      {
        op: 'set',
        namespace: 'app',
        key: 'title',
        before: 'before',
        after: 'after',
        status: 'applied',
      },
      { op: 'set', namespace: 'app', key: 'db_password', before: '(secret)', after: '(secret)' },
      { op: 'create-namespace', namespace: 'new' },
      { op: 'set', namespace: 'new', key: 'big', after: 18446744073709551615n },
    ],
  });
});

test('a version 1 history can be undone', async ({ ngkv, server }) => {
  const uuid = await server.call('nodeget-server_uuid');
  install(ngkv, (text) =>
    text.replace(
      /"server":".*?","server_uuid":".*?"/,
      `"server":"${server.url}","server_uuid":"${uuid}"`,
    ),
  );
  const old = { nothing: null, tags: ['东京', 1.5] };
  await server.seed({
    app: { title: 'after', db_password: 'made-up-2' },
    new: { big: 18446744073709551615n },
    old,
  });
  const login = { username: `ops-${randomUUID()}`, password: 'made-up-password' };
  await server.tokenWith([kvLimit('*', { read: '*' }, { write: '*' }, { delete: '*' })], login);
  const env = { NODEGET_TOKEN: `${login.username}|${login.password}` };

  for (const code of [0, 0, 0, 3]) expect((await ngkv('undo --yes', { env })).code).toBe(code);
  expect(await server.dump()).toEqual({
    app: { title: 'before', db_password: 'made-up-1', login: 'ops|made-up-password' },
    old,
  });
});
