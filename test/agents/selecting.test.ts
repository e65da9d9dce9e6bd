import { inDays } from '../bills/support';
import {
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

const FLEET = {
  [OSLO]: {
    metadata_name: 'oslo-1',
    metadata_tags: ['prod', 'edge'],
    metadata_region: 'NO',
    metadata_price: 5,
    metadata_expire_time: inDays(-3),
    metadata_order: 2,
  },
  [TOKYO]: {
    metadata_name: 'tokyo-10',
    metadata_tags: ['prod'],
    metadata_region: 'jp',
    metadata_price: 12,
    metadata_expire_time: Date.parse(inDays(20)),
    metadata_rack: 'b',
  },
  [LIMA]: {
    metadata_name: 'tokyo-9',
    metadata_region: '',
    metadata_hidden: true,
    metadata_expire_time: '',
  },
  [uuidNumber(1)]: { metadata_order: 9 },
};

test.for([
  ['--all', ['tokyo-9', 'tokyo-10', 'oslo-1', null]],
  [`oslo-1 ${TOKYO.toUpperCase()} 0F8FAD5B ${OSLO}`, ['tokyo-9', 'tokyo-10', 'oslo-1']],
  ['--where tag=prod', ['tokyo-10', 'oslo-1']],
  ['--where tag=prod --where region=JP', ['tokyo-10']],
  ['--where tag!=prod', ['tokyo-9', null]],
  ['--where name=tokyo-*', ['tokyo-9', 'tokyo-10']],
  ['--where name=tokyo.9', []],
  ['--missing name', [null]],
  ['--missing region', ['tokyo-9', null]],
  ['--where hidden=false', ['tokyo-10', 'oslo-1', null]],
  ['--where price=5.00', ['oslo-1']],
  ['--where metadata_rack=b', ['tokyo-10']],
  [`--where expires=${inDays(20)}`, ['tokyo-10']],
  ['--due 7d', ['oslo-1']],
  ['--due 30d', ['oslo-1', 'tokyo-10']],
  ['tokyo-9 tokyo-10 --where tag=prod', ['tokyo-10']],
  ['--sort price', ['oslo-1', 'tokyo-10', 'tokyo-9', null]],
  ['--sort expires --due 1y --reverse', ['tokyo-10', 'oslo-1']],
])('agent list %s', async ([words, names], { ngkv, server }) => {
  await server.seed(FLEET);
  expect((await ngkv(`agent list ${words} --json`)).json.map(({ name }) => name)).toEqual(names);
});

test.for([
  ['agent list --where regoin=JP', 2, 'Did you mean region?'],
  ['agent list --where metadata_nothing=1', 2, 'no field'],
  ['agent meta set --where region!=NOR --hidden -y', 2, 'Did you mean NO'],
  ['agent meta set --where region!=JP,Nowhere --hidden -y', 2, 'exclude nobody'],
  ['agent list --where state=actve', 2, 'takes one of'],
  ['limits purge --deleted --older-than 1h -y', 2, 'need a selection'],
  ['limits set task 1d --allow-empty -y', 2, 'need a selection'],
  ['agent list --where prod', 2, 'FIELD=VALUE'],
  ['agent list --sort nothing', 2, 'no field'],
  ['agent list --columns name,nothing', 2, 'no field'],
  ['agent list --due 30', 2, '30d'],
  ['agent meta get olso-1', 3, 'Did you mean oslo-1?'],
  ['agent meta get 830cec6', 3, 'no agent'],
  ['agent meta set --name x', 2, 'No agent is selected'],
  ['agent meta set --where tag=none --order 1', 3, '--allow-empty'],
  ['agent meta set --where tag=none --order 1 --allow-empty', 0, 'No changes'],
  [`agent meta set ${uuidNumber(7)} --name x`, 3, '--create-ns'],
  ['agent meta set --where tag=prod --order 1', 6, 'changes 2 agents'],
])('%s changes nothing', async ([words, code, says], { ngkv, server }) => {
  await server.seed(FLEET);
  expect(await ngkv(words)).toMatchObject({
    code,
    stdout: '',
    stderr: expect.stringContaining(says),
  });
  expect(await server.dump()).toEqual(FLEET);
});

test('an ambiguous name or prefix lists the candidates', async ({ ngkv, server }) => {
  const sibling = OSLO.replace(/.$/, '0');
  await server.seed({ [OSLO]: { metadata_name: 'twin' }, [sibling]: { metadata_name: 'twin' } });
  for (const name of ['twin', '830cec66']) {
    const { error } = await ngkv(`agent meta get ${name} --json`);
    expect([error.exit, error.details]).toEqual([2, [`${sibling}  twin`, `${OSLO}  twin`]]);
  }
});

test('agent list gives values as stored, whatever their type', async ({ ngkv, server }) => {
  await server.seed({
    [OSLO]: {
      metadata_name: 7,
      metadata_tags: 'a\nb',
      metadata_price: { x: 1 },
      metadata_expire_time: 1e300,
      metadata_hidden: 'false',
      metadata_x: [1],
      other: 1,
    },
  });
  const [agent] = (await ngkv('agent list --json')).json;
  expect(agent).toMatchObject({
    uuid: OSLO,
    name: 7,
    tags: 'a\nb',
    region: null,
    price: { x: 1 },
    expire_time: 1e300,
    hidden: 'false',
    metadata_x: [1],
  });
  expect(agent).not.toHaveProperty('other');
  expect((await ngkv('agent meta get 7 --json')).json).toEqual(agent);
  expect((await ngkv('agent list')).stdout).toBe(
    `${OSLO}\t7\ta\\nb\t-\t{"x":1}\t-\t-\t1e+300\tfalse\n`,
  );
  expect((await ngkv('agent list -q')).stdout).toBe(`${OSLO}\n`);
});

sandboxTest(
  'agents with no namespace are listed, and deleted ones only on request',
  async ({ ngkv, server }) => {
    server.sandbox.monitoring.agents.set(OSLO, false).set(TOKYO, true);
    await server.seed({ [TOKYO]: { metadata_name: 'old' }, [LIMA]: { metadata_name: 'prepared' } });
    const states = async (flags, options) =>
      (await ngkv(`agent list --json${flags}`, options)).json.map(({ uuid, state }) => [
        uuid,
        state,
      ]);
    expect(await states('')).toEqual([
      [LIMA, 'unreported'],
      [OSLO, 'active'],
    ]);
    expect(await states(' --deleted')).toEqual([
      [TOKYO, 'deleted'],
      [LIMA, 'unreported'],
      [OSLO, 'active'],
    ]);
    const theme = await server.tokenWith([
      kvLimit('*', { read: 'metadata_*' }),
      { scopes: ['global'], permissions: [{ node_get: 'list_all_agent_uuid' }] },
    ]);
    expect(await states('', { env: theme })).toEqual([[OSLO, 'active']]);

    expect((await ngkv('agent meta get old')).code).toBe(3);
    expect((await ngkv(`agent meta get ${TOKYO} --json`)).json.name).toBe('old');
    expect((await ngkv('agent meta set --all --order 1 -y')).code).toBe(0);
    expect(await server.dump()).toEqual({
      [OSLO]: { metadata_order: 1 },
      [TOKYO]: { metadata_name: 'old' },
      [LIMA]: { metadata_name: 'prepared', metadata_order: 1 },
    });
  },
);

sandboxTest(
  'listing 1,000 agents takes two round trips, with any token',
  async ({ ngkv, server }) => {
    for (let n = 0; n < 1000; n++)
      server.sandbox.seed(uuidNumber(n), [['metadata_name', `node-${n}`]]);
    const narrow = await server.tokenWith([
      kvLimit('*', 'list_all_namespace', { read: 'metadata_*' }),
    ]);
    for (const token of [{}, narrow]) {
      const proxy = await wavesTo(server);
      const { json } = await ngkv('agent list --json', { env: { ...proxy.env, ...token } });
      expect([json.length, json[999].name, proxy.waves()]).toEqual([1000, 'node-999', 2]);
    }
  },
);
