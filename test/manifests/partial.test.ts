import { expect, OSLO, sandboxTest, TOKYO, test } from '../support';
import { NGKV } from '../support/cli';
import { manifestOf } from './support';

const AGENT = { metadata_name: 'oslo-1', metadata_price: 5, metadata_expire_time: '2030-01-01' };

test.for([
  ['m.yaml', '--exclude */metadata_expire_time'],
  ['m.json', '--exclude @oslo-1/metadata_expire_time'],
  ['m.yaml', '--only */metadata_name --only */metadata_o*'],
])('--prune spares what %s left out by %s', async ([file, flags], { ngkv, server }) => {
  await server.seed({ [OSLO]: AGENT });
  await ngkv(`export -o ${file} ${flags}`);
  expect((await ngkv(`diff ${file} --prune`)).code).toBe(0);
  await server.seed({ [OSLO]: { metadata_order: 1 } });
  ngkv.file('more.yaml', manifestOf({ [OSLO]: { metadata_name: 'oslo-1' } }));
  expect((await ngkv(`apply ${file} more.yaml --prune --yes`)).code).toBe(0);
  expect(await server.dump()).toEqual({ [OSLO]: AGENT });
});

test('a prune section that cannot be read stops the run', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 1 } });
  for (const section of ['true', '{exlude: [app/a]}', '{exclude: [{app: a}]}', '{exclude: }']) {
    ngkv.file('m.yaml', `version: 1\nprune: ${section}\nnamespaces: {app: }\n`);
    const { code, stderr } = await ngkv('apply m.yaml --prune --yes');
    expect([code, stderr], section).toEqual([2, expect.stringContaining('m.yaml:2: ')]);
  }
  expect(await server.dump()).toEqual({ app: { a: 1 } });
});

test("agents' private keys are not called secrets", async ({ ngkv, server }) => {
  const own = { private_provider: 'a', private_remark: 'b' };
  await server.seed({ [OSLO]: own, [TOKYO]: own });
  expect((await ngkv('export')).stderr).toBe(
    'note: Left out 4 private keys (--secrets includes them): provider, remark\n',
  );
});

sandboxTest('a rehearsal counts no deleted agent', async ({ ngkv, server }) => {
  for (const uuid of [OSLO, TOKYO]) server.sandbox.monitoring.report(uuid);
  await server.seed({ [OSLO]: AGENT, [TOKYO]: { ...AGENT, metadata_name: 'tokyo-1' } });
  await server.call('agent-uuid_delete', { agent_uuid: TOKYO });
  await ngkv('export --secrets --state -o backup.yaml');
  const { json } = await ngkv([
    'sandbox',
    '--from',
    'backup.yaml',
    '--',
    ...NGKV,
    'agent',
    'list',
    '--json',
  ]);
  expect(json.map(({ uuid }) => uuid)).toEqual([OSLO]);
  expect((await ngkv('diff backup.yaml --prune')).code).toBe(0);
});

test('--json never prints anything but JSON', async ({ ngkv, server }) => {
  await server.seed({ app: { a: 1 } });
  expect(await ngkv('export app --json --format yaml')).toMatchObject({ code: 2, stdout: '' });
  expect((await ngkv('export app --json --format yaml -o m.txt')).json.file).toBe('m.txt');
  const { stdout: script } = await ngkv('completion bash');
  expect((await ngkv('completion bash --json')).json).toEqual({ shell: 'bash', script });
});
