import { manifest } from '../manifests/support';
import { expect, test } from '../support';
import { created } from './support';

const LINES = ['app: {title: a, license: !env LICENSE, api_key: k}', 'vault: {dsn: "pg://u:pw@h"}'];
const SECRETS = ['app/api_key', 'app/license', 'vault/dsn'];
const env = { LICENSE: 'hunter2-hunter2' };

async function applied(ngkv) {
  ngkv.file('m', manifest(...LINES));
  expect((await ngkv('apply m', { env })).code).toBe(0);
}

test('a read-only token reads no secret key, and diff judges the rest', async ({ ngkv }) => {
  await applied(ngkv);
  const token = await created(ngkv, '--for m --read-only');
  for (const path of SECRETS)
    expect((await ngkv(['key', 'get', ...path.split('/')], token)).code, path).toBe(4);

  for (const variables of [{}, env]) {
    const { code, json } = await ngkv('diff m --json', { env: { ...token.env, ...variables } });
    expect([code, json.changes, json.not_compared.sort()]).toEqual([0, [], SECRETS]);
  }
  await ngkv('key set app title b');
  expect(await ngkv('diff m', token)).toMatchObject({
    code: 8,
    stderr: expect.stringMatching(/Did not compare 3 secret keys.*app\/license/),
  });
  ngkv.file('m', manifest(...LINES).replace('title: a', 'title: a, more: 1'));
  expect((await ngkv('diff m', token)).code).toBe(4);
});

test('an unset variable is still an error where its value is needed', async ({ ngkv }) => {
  await applied(ngkv);
  expect((await ngkv('diff m')).code).toBe(2);
  expect((await ngkv('apply m', await created(ngkv, '--for m --read-only'))).code).toBe(2);
});

test('an update takes away the right to a key that has become secret', async ({ ngkv }) => {
  ngkv.file('m', manifest('app: {title: a, license: none}'));
  const token = await created(ngkv, '--for m --read-only');
  await applied(ngkv);
  expect((await ngkv('key get app license', token)).code).toBe(0);
  await ngkv(`token update ${token.key} --for m --yes`);
  expect((await ngkv('key get app license', token)).code).toBe(4);
});

test('with --prune it reads secrets, so it needs confirmation', async ({ ngkv }) => {
  await applied(ngkv);
  const { key } = await created(ngkv, '--for m --read-only');
  for (const words of ['create --read-only', `update ${key}`]) {
    expect(await ngkv(`token ${words} --for m --prune`)).toMatchObject({
      code: 6,
      stdout: '',
      stderr: expect.stringContaining('read the secrets'),
    });
  }
});
