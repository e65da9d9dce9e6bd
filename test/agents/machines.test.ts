import {
  DAY,
  expect,
  kvLimit,
  LIMA,
  OSLO,
  sandboxTest,
  TOKYO,
  test,
  uuidNumber,
  wavesTo,
} from '../support';
import { shell } from '../support/shell';

const [BARE, PREPARED] = [uuidNumber(1), uuidNumber(2)];

/** One live agent, one long silent, one new, one with no summary, and one that never reported. */
async function fleet(server) {
  await server.seed({
    [OSLO]: {
      metadata_name: 'oslo, north',
      metadata_region: 'NO',
      metadata_price: 60,
      metadata_price_cycle: 365,
      metadata_tags: ['a'],
      metadata_expire_time: '2030-01-01',
    },
    [TOKYO]: {
      metadata_name: 'tokyo',
      metadata_region: 'JP',
      metadata_price: 6,
      metadata_tags: ['b'],
      private_provider: 'Vultr',
      metadata_expire_time: '2031-01-01',
    },
    [PREPARED]: { metadata_name: 'soon' },
  });
  const { monitoring } = server.sandbox;
  const silentSince = Date.now() - 45 * DAY;
  monitoring.report(OSLO, { hostname: 'tokyo' });
  monitoring.report(TOKYO, { hostname: 'jp-1', time: silentSince });
  monitoring.report(LIMA, { hostname: 'vps-1', os: 'Alpine' });
  monitoring.agents.set(BARE, false);
  return silentSince;
}

sandboxTest('agents have a host name, a system and a time', async ({ ngkv, server }) => {
  const silentSince = await fleet(server);
  const { json } = await ngkv('agent list --json --columns uuid,host,seen,online --sort uuid');
  expect(json).toEqual([
    { uuid: BARE, hostname: null, last_seen: null, online: false },
    { uuid: PREPARED, hostname: null, last_seen: null, online: false },
    { uuid: LIMA, hostname: 'vps-1', last_seen: expect.any(Number), online: true },
    { uuid: OSLO, hostname: 'tokyo', last_seen: expect.any(Number), online: true },
    { uuid: TOKYO, hostname: 'jp-1', last_seen: silentSince, online: false },
  ]);
  expect((await ngkv(`agent get ${LIMA} --json`)).json).toMatchObject({
    name: null,
    os: expect.stringContaining('Alpine'),
    online: true,
  });
  expect((await ngkv('agent list vps-1')).stdout).toBe(`${LIMA}${'\t-'.repeat(8)}\n`);
});

sandboxTest.for([
  ['--offline 7d', [TOKYO, BARE]],
  ['--offline 50d', [BARE]],
  ['--where online=true', [OSLO, LIMA]],
  ['--where hostname=vps-*', [LIMA]],
  ['--where last_seen<2000-01-01', []],
  ['--has provider', [TOKYO]],
  ['--missing name --has hostname', [LIMA]],
  ['--search VULT', [TOKYO]],
  ['--search TOKY', [OSLO, TOKYO]],
  ['--search 0F8FAD', [LIMA]],
  ['--where region=jp,NO', [OSLO, TOKYO]],
  ['--where tag=a,b --where tag!=b,c', [OSLO]],
  ['--where name=oslo,~north', [OSLO]],
  ['--where price>6', [OSLO]],
  ['--where cost>5.5', [TOKYO]],
  ['--where expires<=2030-01-01', [OSLO]],
  ['--has price --sort cost --reverse', [TOKYO, OSLO]],
  ['tokyo vps-1', [TOKYO, LIMA]],
])('agent list %s', async ([flags, uuids], { ngkv, server }) => {
  await fleet(server);
  const words = `agent list -q --json ${flags}`.split(' ').map((word) => word.replace('~', ' '));
  expect((await ngkv(words)).json).toEqual(uuids);
});

sandboxTest(
  'new machines are named after their hosts, which plans show',
  async ({ ngkv, server }) => {
    await fleet(server);
    const { code, stderr } = await ngkv('agent set --missing name --name-from-host');
    expect([code, (await server.dump())[LIMA]]).toEqual([0, { metadata_name: 'vps-1' }]);
    expect(stderr).toMatch(new RegExp(`no host name.*${BARE}.*vps-1 \\(${LIMA}\\)`, 's'));
    expect((await ngkv('agent get ky')).stderr).toContain('Did you mean tokyo?');
  },
);

sandboxTest(
  'a token without the rights lists as before, and cannot select by what it does not see',
  async ({ ngkv, server }) => {
    await fleet(server);
    const env = await server.tokenWith([
      kvLimit('*', 'list_all_namespace', { read: 'metadata_*' }),
    ]);
    const { json, stderr } = await ngkv('agent list tokyo --json', { env });
    expect([json, stderr]).toMatchObject([
      [{ name: 'tokyo', provider: null, hostname: null, last_seen: null, online: null }],
      '',
    ]);
    for (const flags of [
      'list --offline 1d',
      'list --where hostname=x',
      'list --missing os',
      'set --all --name-from-host -y',
    ]) {
      expect((await ngkv(`agent ${flags}`, { env })).code, flags).toBe(4);
    }
  },
);

sandboxTest(
  '1,000 agents just after a restart still take two round trips',
  async ({ ngkv, server }) => {
    for (let n = 0; n < 1000; n++)
      server.sandbox.monitoring.report(uuidNumber(n), { hostname: `h${n}` });
    await server.seed({ [OSLO]: {} });
    server.sandbox.restart();
    const proxy = await wavesTo(server);
    const { json } = await ngkv('agent list --json', proxy);
    expect([
      json.filter(({ hostname, last_seen }) => hostname && last_seen).length,
      proxy.waves(),
    ]).toEqual([1000, 2]);
  },
);

test('private keys travel with a copy, and reach a manifest only on request', async ({
  ngkv,
  server,
}) => {
  await server.seed({ [OSLO]: { private_x: 1 }, [TOKYO]: {} });
  const own = { private_provider: 'Hetzner', private_remark: 'root pw', private_x: 1 };
  await shell(
    ngkv,
    `ngkv agent set ${OSLO} --provider Hetzner --remark 'root pw'; ngkv agent copy ${OSLO} ${TOKYO}; ngkv export | ngkv apply - --prune --yes`,
  );
  expect(await server.dump()).toEqual({ [OSLO]: own, [TOKYO]: own });
  expect((await ngkv('export')).stdout).not.toContain('private_');
  expect((await ngkv('export --secrets --json')).json.namespaces[OSLO]).toEqual(own);
});

test('@NAME is an agent, unless a namespace has that very name', async ({ ngkv, server }) => {
  await server.seed({
    [OSLO]: { metadata_name: 'oslo' },
    [TOKYO]: { metadata_name: 'tokyo' },
    '@tokyo': { k: 1 },
  });
  await shell(
    ngkv,
    'ngkv key set @oslo k 2; ngkv export -o backup.yaml; ngkv ns delete @oslo --yes; ngkv apply backup.yaml --only @oslo',
  );
  expect((await server.dump())[OSLO]).toEqual({ metadata_name: 'oslo', k: 2 });
  expect((await ngkv('key list @tokyo')).stdout).toBe('k\n');
  expect((await ngkv('key list @nobody')).code).toBe(3);
  for (const [flag, code] of [
    ['', 3],
    [' --create-ns', 2],
  ]) {
    expect(await ngkv(`key set oslo k 1${flag}`)).toMatchObject({
      code,
      stderr: expect.stringContaining('@oslo'),
    });
  }
  expect(Object.keys(await server.dump())).not.toContain('oslo');
});
