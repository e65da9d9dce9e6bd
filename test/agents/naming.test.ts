import { column, fleetOf, inDays } from '../bills/support';
import { DAY, expect, sandboxTest, test, uuidNumber } from '../support';

/** Agents that last reported long ago, each `[name, host name]`. */
async function machines(server, rows) {
  await server.seed(fleetOf(rows.map(([name]) => [name])));
  for (const [i, [, hostname]] of rows.entries())
    server.sandbox.monitoring.report(uuidNumber(i + 1), { hostname, time: Date.now() - DAY });
}

sandboxTest('--name-from-host gives no two agents one name', async ({ ngkv, server }) => {
  await machines(server, [
    [undefined, 'debian'],
    [undefined, 'debian'],
    [undefined, 'web'],
    ['web', 'other'],
    [undefined, 'db'],
  ]);
  const { stderr } = await ngkv('agent set --missing name --name-from-host --yes');
  expect(stderr).toContain('would share a name: debian, web.');
  await ngkv(`agent set ${uuidNumber(3)} --name-from-host`);
  const names = await column(server, 'metadata_name');
  expect(names).toEqual([undefined, undefined, undefined, 'web', 'db']);
});

sandboxTest('a name that selects nobody is explained', async ({ ngkv, server }) => {
  await machines(server, [
    ['香港', 'hk-01'],
    ['hk-05', 'five'],
    ['hk-02', 'two'],
    ['大阪', 'osaka'],
  ]);
  server.sandbox.monitoring.agents.set(uuidNumber(4), true);
  await ngkv('agent retire hk-02 --yes');
  for (const [name, hint] of [
    ['hk-01', 'That is the host name of 香港.'],
    ['hk-02', `name it by its UUID: ${uuidNumber(3)}`],
    ['大阪', `name it by its UUID: ${uuidNumber(4)}`],
    ['hk-03', 'List them'],
    ['hl-05', 'Did you mean hk-05?'],
  ]) {
    const { code, stderr } = await ngkv(`agent renew ${name}`);
    expect([code, stderr]).toEqual([3, expect.stringContaining(hint)]);
  }
});

const BILLS = fleetOf([
  ['a', 69, '$', 365, inDays(9), { metadata_region: 'JP', metadata_rack: 4 }],
  ['b', 5, '$', 30, inDays(-3), { private_remark: '传家宝，别退' }],
]);

test.for([
  ['--due 14d', 'b\na\n'],
  ['--due 14d --sort name', 'a\nb\n'],
  ['--search 传家宝', 'b\n'],
  ['--where 地区=日本', 'a\n'],
  ['--has 备注', 'b\n'],
  ['--due 14d --sort 距到期', 'b\na\n'],
  ['--sort 价格', 'b\na\n'],
  [`${uuidNumber(2)} --missing metadata_rack`, 'b\n'],
])('agent list %s', async ([flags, stdout], { ngkv, server }) => {
  await server.seed(BILLS);
  expect(await ngkv(`agent list --columns 名称 ${flags}`)).toMatchObject({ code: 0, stdout });
});

test("beside a UUID, another agent's key is a column, and a typo is none", async ({
  ngkv,
  server,
}) => {
  await server.seed(BILLS);
  const list = `agent list ${uuidNumber(2)} --columns name,`;
  expect((await ngkv(`${list}metadata_rack`)).stdout).toBe('b\t-\n');
  expect((await ngkv(`${list}metadata_rakc`)).code).toBe(2);
});

test('agent get has the cost and the days left', async ({ ngkv, server }) => {
  await server.seed(BILLS);
  expect((await ngkv('agent get a')).stdout).toMatch(/^cost\t\$69\/365d\ndue\tin \d+ days\n/m);
});

sandboxTest('summaries are read only when they are shown', async ({ ngkv, server }) => {
  await machines(server, [['a', 'host']]);
  for (const [flags, isRead] of [
    ['list -q --json', false],
    ['list', false],
    ['cost', false],
    ['list --json', true],
    ['list -q --sort seen', true],
    ['list --columns online', true],
  ]) {
    const { stderr } = await ngkv(`agent ${flags} --verbose`);
    expect(stderr.includes('dynamic_summary'), flags).toBe(isRead);
  }
});

test.for([
  ['set a --note x', '--remark'],
  ['rename a c', 'ngkv agent set AGENT --name NAME'],
  ['delete a', 'ngkv agent retire AGENT'],
  ['list --due 90000', 'write 90000d'],
])('agent %s is pointed the right way', async ([words, hint], { ngkv }) => {
  const { code, stderr } = await ngkv(`agent ${words}`);
  expect([code, stderr]).toEqual([2, expect.stringContaining(hint)]);
});

test('--cycle is --price-cycle', async ({ ngkv, server }) => {
  await server.seed(BILLS);
  await ngkv('agent set b --cycle 年付');
  expect(await column(server, 'metadata_price_cycle')).toEqual([365, 365]);
  expect((await ngkv('agent set b --cycle --dry-run')).code).toBe(2);
});
