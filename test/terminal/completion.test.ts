import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  expect,
  kvLimit,
  LIMA,
  OSLO,
  proxyTo,
  SOME_TOKEN,
  sandboxTest,
  startSandbox,
  TOKYO,
  test,
} from '../support';
import { ROOT } from '../support/cli';

const STORE = {
  app: { alpha: 1, 'bell\x07\n': 2, [SOME_TOKEN]: 3 },
  [OSLO]: {
    metadata_name: 'oslo-1',
    metadata_tags: ['prod', 'edge', SOME_TOKEN],
    metadata_region: 'NO',
    metadata_api_key: 'k',
    private_provider: 'Vultr',
    private_remark: 'root / hunter2',
    private_pin: '1234',
  },
  [TOKYO]: { metadata_name: 'tokyo\x1b[2J', metadata_tags: 7 },
  [LIMA]: { metadata_name: SOME_TOKEN },
};

/** What fish is offered where `|` stands, or at the end. It must always succeed, and in silence. */
async function offers(ngkv, line, env = {}) {
  const [before, after = ''] = `ngkv ${line}`.split('|');
  const { code, stdout, stderr } = await ngkv(['__complete', 'fish', before, before + after], {
    env,
  });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return stdout.split('\n').slice(1, -1);
}

const values = async (...given) => (await offers(...given)).map((offer) => offer.split('\t')[0]);

test.for([
  ['co', ['completion', 'config', 'context']],
  ['help ns ', ['copy', 'create', 'delete', 'list', 'rename']],
  ['--timeout 5s --json ns ls --v', ['--verbose']],
  ['ns rm --dry-run --d', []],
  ['key set app k -- --d', []],
  ['nonsense ', []],
  ['limits set s', ['static', 'summary']],
  ['limits purge --only task d', ['dynamic']],
  ['completion ', ['bash', 'fish', 'zsh']],
  ['export --format=', ['--format=json', '--format=yaml']],
  ['agent list --columns name,la', ['name,last_seen', 'name,latitude']],
  ['agent meta set --latitude -33 --region j', ['je', 'jm', 'jo', 'jp']],
  ['agent list --where pr', ['price=', 'price_cycle=', 'price_unit=', 'provider=']],
  ['agent list --sort o', ['online', 'order', 'os']],
  ['agent edit --missing h', ['hidden', 'hostname']],
  ['agent list --where state=active,d', ['state=active,deleted']],
  ['agent list --where online=', ['online=false', 'online=true']],
  ['export --only */metadata_r', ['*/metadata_region']],
])('%j needs no server', async ([line, expected], { ngkv, server }) => {
  const proxy = await proxyTo(server);
  expect(await values(ngkv, line, proxy.env)).toEqual(expected);
  expect(proxy.requests).toEqual([]);
});

test.for([
  ['key get ', [LIMA, OSLO, 'app', TOKYO]],
  ['key get app ', ['alpha', 'bell\\u0007\\n']],
  ['key rm app x --prefix=a', ['--prefix=alpha']],
  ['key get missing ', []],
  ['key set frontend_new c', ['custom_body', 'custom_head']],
  ['agent renew ', [LIMA, TOKYO, 'oslo-1']],
  ['agent renew 83', [OSLO]],
  ['limits get --agent x o', ['oslo-1']],
  ['agent meta set --tags edge,p', ['edge,prod']],
  ['agent list --where tag=', ['tag=7', 'tag=edge', 'tag=prod']],
  ['agent list --where region!=', ['region!=NO']],
  ['agent list --where tag=edge,p', ['tag=edge,prod']],
  ['agent list --where provider=', ['provider=Vultr']],
  ['agent list --where metadata_api_key=', []],
  ['agent list --where remark=', []],
  ['agent list --where private_pin=', []],
  ['key list @o', ['@oslo-1']],
  ['key get @oslo-1 metadata_r', ['metadata_region']],
  ['export --only a', ['app']],
  ['export --exclude app/a', ['app/alpha']],
  ['apply f --only @o', ['@oslo-1']],
  ['diff f --only=@oslo-1/metadata_n', ['--only=@oslo-1/metadata_name']],
])('%j is answered from the server, with no secret', async ([line, expected], { ngkv, server }) => {
  await server.seed(STORE);
  expect(await values(ngkv, line)).toEqual(expected);
});

sandboxTest('an agent with no name is offered by its host name', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: { metadata_name: 'oslo-1' } });
  server.sandbox.monitoring.report(OSLO, { hostname: 'vps-a' });
  server.sandbox.monitoring.report(LIMA, { hostname: 'vps-b' });
  expect(await values(ngkv, 'agent edit ')).toEqual(['oslo-1', 'vps-b']);
  expect(await values(ngkv, 'key list @v')).toEqual(['@vps-b']);
  expect(await values(ngkv, 'agent list --where hostname=')).toEqual([
    'hostname=vps-a',
    'hostname=vps-b',
  ]);
});

test('notes name countries and agents, escaped and with no secret', async ({ ngkv, server }) => {
  await server.seed(STORE);
  expect(await offers(ngkv, 'agent meta set --region JP')).toEqual(['JP\tJapan']);
  expect(await offers(ngkv, 'ns delete ')).toEqual([
    LIMA,
    `${OSLO}\toslo-1`,
    'app',
    `${TOKYO}\ttokyo\\u001b[2J`,
  ]);
});

test('the server named on the line is asked, wherever the cursor is', async ({ ngkv }) => {
  const other = await startSandbox();
  await other.seed({ elsewhere: {} });
  await ngkv([
    'context',
    'add',
    'lab',
    '--url',
    other.url,
    '--token-file',
    ngkv.file('token', other.token),
  ]);
  expect(await values(ngkv, '--context ')).toEqual(['lab']);
  for (const line of [
    '--context lab key get ',
    'key get | --context=lab',
    '--url "$LAB" --token-file ~/token key get ',
  ])
    expect(await values(ngkv, line, { LAB: other.url })).toEqual(['elsewhere']);
});

test('history ids are offered with their commands', async ({ ngkv }) => {
  await ngkv('ns create app');
  const [{ id }] = (await ngkv('history --json')).json;
  expect(await offers(ngkv, 'undo ')).toEqual([
    expect.stringMatching(`^${id}\t.* ngkv ns create app$`),
  ]);
});

test('a token that may not list keys is offered those that it may read', async ({
  ngkv,
  server,
}) => {
  await server.seed({ app: { alpha: 1, beta: 2 } });
  expect(
    await values(ngkv, 'key get app ', await server.tokenWith([kvLimit('app', { read: 'a*' })])),
  ).toEqual(['alpha']);
});

test('there are no offers, and no errors, when the server cannot be asked', async ({
  ngkv,
  server,
}) => {
  await server.seed(STORE);
  const silent = await proxyTo(server, () => undefined);
  const broken = await proxyTo(server, () => '<html>');
  for (const env of [
    silent.env,
    broken.env,
    { NODEGET_URL: undefined },
    { NODEGET_TOKEN: SOME_TOKEN },
  ])
    expect(await offers(ngkv, 'key get ', env)).toEqual([]);
});

test('a token file that never opens does not hold the shell up', async ({ ngkv }) => {
  execFileSync('mkfifo', [join(ngkv.home, 'pipe')]);
  expect(await ngkv(['__complete', 'fish', 'ngkv --token-file pipe key get '])).toMatchObject({
    stdout: 'words\n',
    stderr: '',
  });
});

test.for([
  ['bash', 'ngkv.bash'],
  ['zsh', '_ngkv'],
  ['fish', 'ngkv.fish'],
])('completion %s prints completions/%s', async ([shell, file], { ngkv }) => {
  expect((await ngkv(['completion', shell])).stdout).toBe(
    readFileSync(join(ROOT, 'completions', file), 'utf8'),
  );
});
