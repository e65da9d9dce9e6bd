import { expect, OSLO, SOME_TOKEN, TOKYO, test } from '../support';

const FLEET = {
  [OSLO]: {
    metadata_name: 'hk-01',
    metadata_tags: ['prod', 'eu'],
    metadata_region: 'DE',
    metadata_api_token: 'swordfish',
    private_provider: 'Hetzner',
    private_remark: 'swordfish',
    private_login: 'swordfish',
  },
  [TOKYO]: { metadata_name: 'tokyo', private_provider: SOME_TOKEN },
};

test.for([
  ['provider=hetzner', '"provider=hetzner" matches no agent. Did you mean "Hetzner"?'],
  ['provider=hetz*', 'Did you mean "Hetzner"?'],
  ['tag!=prdo', '"tag!=prdo" excludes no agent. Did you mean "prod"?'],
  ['tag=eu,prdo', '"tag=prdo" matches no agent. Did you mean "prod"?'],
])(
  '--where %s names the value that was probably meant',
  async ([where, note], { server, ngkv }) => {
    await server.seed(FLEET);
    const run = await ngkv(['agent', 'list', '--where', where]);
    expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining(note) });
  },
);

test.for([
  'tag=prod',
  'tag=ru',
  'name=hk-02',
  'region=DK',
  'remark=swordfisg',
  'private_login=swordfisg',
  'metadata_api_token=swordfisg',
  `provider=${SOME_TOKEN.slice(0, 5).toUpperCase()}*`,
])('--where %s suggests nothing', async (where, { server, ngkv }) => {
  await server.seed(FLEET);
  const run = await ngkv(['agent', 'list', '--where', where]);
  expect(run.code).toBe(0);
  expect(run.stderr).not.toContain('Did you mean');
});

test('a change says so too, whether it is refused or finds nobody', async ({ server, ngkv }) => {
  await server.seed(FLEET);
  for (const [where, code] of [
    ['tag!=prdo', 6],
    ['tag=prdo', 3],
  ]) {
    const run = await ngkv(`agent set --where ${where} --hidden`);
    expect(run).toMatchObject({ code, stderr: expect.stringContaining('Did you mean "prod"?') });
  }
});
