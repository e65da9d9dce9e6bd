import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { DAY, describe, expect, OSLO, proxyTo, sandboxTest, test } from '../support';
import { NGKV_IN_SHELL } from '../support/cli';
import { manifest } from './support';

const tokenFor = async (ngkv, flags) => ({
  NODEGET_TOKEN: (await ngkv(`token create --for ${flags}`)).stdout.trim(),
});

describe('--overlay', () => {
  test('replaces whole values, and the last one wins', async ({ ngkv, server }) => {
    await server.seed({ app: { dropped: 1, revived: 0 } });
    ngkv.file(
      'base.yaml',
      manifest('app: {a: {x: 1, y: 2}, b: 1, c: 1, dropped: 1, revived: !delete }'),
    );
    ngkv.file('one.yaml', manifest('app: {a: {x: 3}, b: 2, dropped: !delete , revived: 1}'));
    ngkv.file('two.yaml', manifest('app: {b: 3}', 'more: {d: 4}'));
    const files = 'base.yaml --overlay one.yaml --overlay two.yaml';
    expect((await ngkv(`validate ${files}`)).code).toBe(0);
    expect((await ngkv('validate base.yaml one.yaml')).code).toBe(2);
    const env = await tokenFor(ngkv, files);
    expect((await ngkv(`apply ${files}`, { env })).code).toBe(0);
    expect(await server.dump()).toEqual({
      app: { a: { x: 3 }, b: 3, c: 1, revived: 1 },
      more: { d: 4 },
    });
    expect((await ngkv(`diff ${files} --prune`)).code).toBe(0);
  });

  test('does not excuse merged files that disagree', async ({ ngkv }) => {
    for (const value of [1, 2, 3]) ngkv.file(`${value}.yaml`, manifest(`app: {a: ${value}}`));
    expect(await ngkv('apply 1.yaml 2.yaml --overlay 3.yaml')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('2.yaml:3: app/a: It is given twice'),
    });
  });

  test("leaves nothing of a replaced key's !env or !file", async ({ ngkv, server }) => {
    ngkv.file(
      'base.yaml',
      manifest('app: {a: !env UNSET, b: {x: !env SET}, c: !file absent, d: 1, e: !env UNSET }'),
    );
    ngkv.file(
      'over.yaml',
      manifest('app: {a: 1, b: visible-text, c: 3, d: !env LATER, e: !delete }'),
    );
    const env = { SET: 'visible-text' };
    expect((await ngkv('plan base.yaml --overlay over.yaml -o plan.json', { env })).code).toBe(0);
    expect(readFileSync(join(ngkv.home, 'plan.json'), 'utf8')).not.toMatch(/SET/);
    expect((await ngkv('apply plan.json --overlay over.yaml')).code).toBe(2);
    expect((await ngkv('apply plan.json', { env: { LATER: 'x' } })).code).toBe(0);
    expect(await server.dump()).toEqual({ app: { a: 1, b: 'visible-text', c: 3, d: 'x' } });
  });

  test('is in the advice for a token that is too narrow', async ({ ngkv }) => {
    ngkv.file('base.yaml', manifest('app: {a: 1}'));
    ngkv.file('over.yaml', manifest('app: {b: 1}'));
    const env = await tokenFor(ngkv, 'base.yaml');
    const { stderr } = await ngkv('diff base.yaml --overlay over.yaml', { env });
    expect(stderr).toContain('--for base.yaml --overlay over.yaml');
  });

  sandboxTest('seeds a sandbox, which any server: line accepts', async ({ ngkv }) => {
    ngkv.file('base.yaml', manifest('app: {a: 1, b: 1}'));
    ngkv.file(
      'prod.yaml',
      `server: https://prod.example\n${manifest('app: {a: 2, b: !delete }', 'none: {x: !delete }')}`,
    );
    const files = 'base.yaml --overlay prod.yaml';
    const script = `${NGKV_IN_SHELL} diff ${files} && ${NGKV_IN_SHELL} export --json`;
    const run = await ngkv(['sandbox', '--from', ...files.split(' '), '--', 'sh', '-c', script]);
    expect(run.json.namespaces).toEqual({ app: { a: 2 } });
    expect((await ngkv('sandbox --overlay prod.yaml -- true')).code).toBe(2);
  });
});

describe('server:', () => {
  test('keeps a file from any other server, before a request is sent', async ({ ngkv, server }) => {
    const proxy = await proxyTo(server);
    ngkv.file('base.yaml', manifest('app: {a: 1}'));
    ngkv.file('prod.yaml', `version: 1\nserver: ${server.url.replace('http', 'ws')}/nodeget/rpc\n`);
    ngkv.file('other.yaml', `version: 1\nserver: ${proxy.url}\n`);
    for (const command of [
      'apply',
      'diff',
      'plan',
      'token create --for',
      'token update ci --for',
    ]) {
      for (const more of ['--exclude @oslo', '--overlay other.yaml']) {
        const run = await ngkv(
          `${command} base.yaml --overlay prod.yaml ${more} --url ${proxy.url}`,
        );
        expect(run, command).toMatchObject({
          code: 6,
          stderr: expect.stringContaining('prod.yaml:2'),
        });
      }
    }
    expect(proxy.requests).toEqual([]);
    expect((await ngkv('validate prod.yaml --overlay other.yaml')).code).toBe(2);
    expect((await ngkv('apply base.yaml --overlay prod.yaml')).code).toBe(0);
    expect((await ngkv('export')).stdout).toBe('version: 1\nnamespaces:\n  app:\n    a: 1\n');
  });

  test.for([OSLO, '', '[a]', '!env URL', 'https://me:hunter2@host'])(
    'cannot be %j',
    async (text, { ngkv, server }) => {
      const proxy = await proxyTo(server);
      const stdin = `server: ${text}\n${manifest('app: {a: 1}')}`;
      for (const command of ['validate -', 'apply -']) {
        const { code, stderr } = await ngkv(command, { stdin, env: { NODEGET_URL: proxy.url } });
        expect([code, stderr]).toEqual([
          2,
          expect.stringContaining(':1: server must be an address'),
        ]);
        expect(stderr).not.toContain('hunter2');
      }
      expect(proxy.requests).toEqual([]);
    },
  );
});

describe('!delete', () => {
  const FORMS = {
    yaml: manifest(
      'app:',
      '  old: !delete',
      '  empty: !delete # unused',
      '  never: !delete',
      'none:',
      '  x: !delete',
    ),
    json: JSON.stringify({ version: 1, delete: { app: ['old', 'empty', 'never'], none: ['x'] } }),
  };

  test.for(['yaml', 'json'])(
    'in %s needs only its own token, and no --yes',
    async (form, { ngkv, server }) => {
      await server.seed({ app: { old: 1, empty: null, kept: 2 } });
      ngkv.file('m', FORMS[form]);
      const [reading, env] = [await tokenFor(ngkv, 'm --read-only'), await tokenFor(ngkv, 'm')];
      expect(await ngkv('diff m', { env: reading })).toMatchObject({
        code: 8,
        stdout: expect.stringContaining('  - old: 1\n  - empty: null\n\n'),
      });
      expect((await ngkv('key get app kept', { env })).code).toBe(4);
      for (const commands of [
        ['apply m'],
        ['plan m -o plan.json', 'apply plan.json', 'apply plan.json'],
      ]) {
        await server.seed({ app: { old: 1, empty: null } });
        for (const command of commands)
          expect((await ngkv(command, { env })).code, command).toBe(0);
        expect(await server.dump()).toEqual({ app: { kept: 2 } });
      }
      expect((await ngkv('diff m', { env: reading })).code).toBe(0);
    },
  );

  test('has the risks of key del, and is no pruning', async ({ ngkv, server }) => {
    await server.seed({
      global: { database_limit_task: DAY },
      [OSLO]: { database_limit_task: 9 * DAY, metadata_expire_time: '2030-01-01' },
      app: { last: 1 },
    });
    await server.call('kv_delete_key', { namespace: 'app', key: '__nodeget_namespace_marker__' });
    for (const [namespace, key, codes] of [
      [OSLO, 'database_limit_task', ['lower-limit']],
      [OSLO, 'metadata_expire_time', []],
      ['app', 'last', ['last-key']],
    ]) {
      ngkv.file('m', manifest(`${namespace}: {${key}: !delete }`));
      const { risks, risk_codes } = (await ngkv(`key del ${namespace} ${key} --dry-run --json`))
        .json;
      expect(risk_codes).toEqual(codes);
      const env = await tokenFor(ngkv, 'm');
      expect((await ngkv('plan m --json', { env })).json.risks).toEqual(risks);
    }
    const stdin = manifest(`${OSLO}: {database_limit_task: 9d, metadata_expire_time: !delete }`);
    const { json } = await ngkv('plan - --prune --json', { stdin });
    expect([json.changes.length, json.risks]).toEqual([1, []]);
  });

  test('lets no read-only token read a secret or a private key', async ({ ngkv, server }) => {
    await server.seed({ app: { api_token: 'hunter2' }, [OSLO]: { private_note: 'hunter2' } });
    ngkv.file('m', manifest('app: {api_token: !delete }', `${OSLO}: {private_note: !delete }`));
    const env = await tokenFor(ngkv, 'm --read-only');
    for (const path of ['app api_token', `${OSLO} private_note`])
      expect((await ngkv(`key get ${path}`, { env })).code).toBe(4);
    expect((await ngkv('diff m --json', { env })).json.not_compared).toHaveLength(2);
    expect((await ngkv('plan m', { env })).code).toBe(0);
  });

  test.for([
    [manifest('app: {a: !delete now}'), 'Write it alone'],
    [manifest('app: {a: {b: !delete }}'), 'Write it alone'],
    [manifest('app: {a: !delete [b]}'), 'Write it alone'],
    [manifest('app: !delete'), 'ngkv ns delete app'],
    [manifest('app: {"a*": !delete }'), 'cannot hold a *'],
    [manifest('app: {a: 1, a: !delete }'), 'deletes it'],
    [`${manifest('app: {a: !env UNSET }')}delete: {app: [a]}`, 'deletes it'],
    ['version: 1\ndelete: {app: a}', 'takes a list'],
    ['version: 1\ndelete: {app: [[a]]}', 'takes a list'],
  ])('is refused in %j', async ([stdin, words], { ngkv }) => {
    for (const command of ['validate -', 'plan -'])
      expect(await ngkv(command, { stdin })).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(words),
      });
  });

  test.for(['yaml', 'json'])(
    'is not what a value looks like, in %s',
    async (format, { ngkv, server }) => {
      const store = {
        app: { a: '!delete', b: { '!delete': true }, c: { delete: { app: ['a'] } } },
        delete: { app: ['a'] },
        server: { server: 'https://prod.example' },
      };
      await server.seed(store);
      await ngkv(`export -o m.${format}`);
      await server.wipe();
      expect((await ngkv(`apply m.${format}`)).code).toBe(0);
      expect(await server.dump()).toEqual(store);
    },
  );

  test('and server: are in the schema', async ({ ngkv }) => {
    const fits = new Ajv({ strict: false }).compile((await ngkv('schema')).json);
    const documents = [
      JSON.parse(FORMS.json),
      { server: 'https://a.example' },
      { server: OSLO },
      { delete: { app: 'a' } },
    ];
    expect(documents.map((each) => fits({ version: 1, ...each }))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });
});

test('an overlay among the base files is refused', async ({ ngkv, server }) => {
  ngkv.file('cfg/base.yaml', 'version: 1\nnamespaces: {app: {a: 1}}\n');
  ngkv.file('cfg/overlays/staging.yaml', 'version: 1\nnamespaces: {app: {b: 1}}\n');
  ngkv.file('cfg/overlays/prod.yaml', 'version: 1\nnamespaces: {app: {only_prod: 1}}\n');
  const run = await ngkv('apply cfg --overlay ./cfg/overlays/staging.yaml');
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('both an overlay and') });
  expect(await server.dump()).toEqual({});
});
