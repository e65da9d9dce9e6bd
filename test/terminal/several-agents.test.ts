import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, kvLimit, proxyTo, sandboxTest as test, uuidNumber } from '../support';
import { NGKV, NGKV_IN_SHELL, start } from '../support/cli';
import { KEY, openTerminal } from '../support/terminal';
import { editor } from './support';

const { enter, ctrlC, ctrlS } = KEY;
const CTRL_X = '\x18';
const UUIDS = [1, 2, 3].map(uuidNumber);

/** Three machines that have only just reported, and one that has a name. */
async function newMachines(server) {
  await server.seed({ [uuidNumber(9)]: { metadata_name: 'old', private_provider: 'Hetzner' } });
  for (const [i, uuid] of UUIDS.entries())
    server.sandbox.monitoring.report(uuid, { hostname: `vps-${i + 1}`, os: 'Ubuntu 24.04' });
}

async function names(server) {
  const store = await server.dump();
  return UUIDS.map((uuid) => store[uuid]?.metadata_name);
}

/** Opens the form on the new machines, with the JSON report going to a file. */
async function onboard({ ngkv, server }, flags = '', options = {}) {
  await newMachines(server);
  const script = `exec "$@" agent edit --missing name ${flags} > out`;
  const form = openTerminal(ngkv, ['sh', '-c', script, 'sh', ...NGKV], { cols: 200, ...options });
  const reaches = (n) => form.sees(new RegExp(`\\(${n} of 3\\)[\\s\\S]*❯ Name\n`));
  return {
    ...form,
    reaches,
    report: () => JSON.parse(readFileSync(join(ngkv.home, 'out'), 'utf8')),
    async name(n, text) {
      await reaches(n);
      form.type(text, ctrlS);
      await form.sees(new RegExp(`"${text}"\n.*Save to`));
      form.type('y', enter);
    },
  };
}

const outcomes = ({ agents }) => agents.map(({ outcome }) => outcome);

test('each is saved on its own, one can be skipped, and undo takes back the last', async ({
  ngkv,
  server,
}) => {
  const form = await onboard({ ngkv, server });
  await form.sees(
    `Editing vps-1 (1 of 3) on ${server.url}\nvps-1 · Linux (Ubuntu 24.04) · ${UUIDS[0]}`,
  );
  await form.name(1, 'one');
  await form.reaches(2);
  form.type('dropped', CTRL_X);
  await form.name(3, 'three');
  expect(await form.exit()).toBe(0);
  expect(form.screen()).toMatch(/Skipped vps-2.[\s\S]*3 agents: 2 saved, 1 skipped.$/);
  expect(await names(server)).toEqual(['one', undefined, 'three']);
  await ngkv('undo --yes');
  expect(await names(server)).toEqual(['one', undefined, undefined]);
});

test('Ctrl-C tells what was saved before it, in one JSON document too', async ({
  ngkv,
  server,
}) => {
  const form = await onboard({ ngkv, server }, '--json');
  await form.name(1, 'one');
  await form.reaches(2);
  form.type('two', ctrlS);
  await form.sees(/"two"\n.*Save to/);
  form.type(ctrlC);
  expect(await form.exit()).toBe(130);
  expect(form.screen()).toContain(
    'Stopped at vps-2, which was not changed. Saved before that: one.',
  );
  expect(outcomes(form.report())).toEqual(['saved', 'left', 'left']);
  expect(form.report().changes.filter(({ key }) => key)).toMatchObject([
    { after: 'one', status: 'applied' },
  ]);
  expect(await names(server)).toEqual(['one', undefined, undefined]);
});

test('so does a Ctrl-C while the next agent is being read', async ({ ngkv, server }) => {
  let [hasWritten, stall] = [false];
  const stalled = new Promise((settle) => {
    stall = settle;
  });
  const proxy = await proxyTo(server, ({ calls, forward }) => {
    if (hasWritten) return void stall();
    hasWritten = calls.some(({ method }) => method === 'kv_set_value');
    return forward();
  });
  const form = await onboard({ ngkv, server }, '--json', proxy);
  await form.name(1, 'one');
  await stalled;
  form.type(ctrlC);
  expect(await form.exit()).toBe(130);
  expect(outcomes(form.report())).toEqual(['saved', 'left', 'left']);
});

test('a failure after a save is exit 7, and names what was saved', async ({ ngkv, server }) => {
  const form = await onboard({ ngkv, server });
  await form.name(1, 'one');
  await form.reaches(2);
  await server.seed({ [UUIDS[1]]: { metadata_name: 'theirs' } });
  await form.name(2, 'two');
  expect(await form.exit()).toBe(7);
  expect(form.screen()).toMatch(/At vps-2: Someone else .* Saved before that: one.\n.*--name=two/);
  expect(await names(server)).toEqual(['one', 'theirs', undefined]);
});

test('other runs write while a person types, and later forms show that', async ({
  ngkv,
  server,
}) => {
  const form = await onboard({ ngkv, server }, '--json');
  await form.reaches(1);
  const other = await ngkv('agent set vps-2 --add-tag meanwhile');
  expect(other).toMatchObject({ code: 0, stderr: expect.not.stringContaining('Waiting') });
  server.sandbox.monitoring.agents.set(UUIDS[2], true);
  form.type(ctrlS);
  await form.sees(/2 of 3[\s\S]*Tags +meanwhile/);
  form.type(CTRL_X);
  expect(await form.exit()).toBe(0);
  expect(form.screen()).toContain('vps-3 has been deleted meanwhile');
  expect(outcomes(form.report())).toEqual(['unchanged', 'skipped', 'skipped']);
});

const NAME_BY_HOST = `edit "$1" "s/^# name:.*/name: $(sed -n '2s/^# \\([^ ]*\\).*/\\1/p' "$1")/"`;

test('--editor asks before each further agent', async ({ ngkv, server }) => {
  const form = await onboard({ ngkv, server }, '--editor', editor(ngkv, NAME_BY_HOST));
  await form.sees('Edit vps-2 (2 of 3)?');
  form.type('n', enter);
  await form.sees('Edit vps-3 (3 of 3)?');
  form.type(enter);
  expect(await form.exit()).toBe(0);
  expect(await names(server)).toEqual(['vps-1', undefined, 'vps-3']);
});

test.for([
  ['', 6, undefined, [undefined, undefined, undefined]],
  [' --dry-run', 0, 'planned', [undefined, undefined, undefined]],
  [' --yes', 0, 'saved', ['vps-1', 'vps-2', 'vps-3']],
])(
  'unattended, --editor%s on several agents is exit %i',
  async ([flag, code, outcome, after], { ngkv, server }) => {
    await newMachines(server);
    const result = await ngkv(
      `agent edit --missing name --editor --json${flag}`,
      editor(ngkv, NAME_BY_HOST),
    );
    expect(result.code).toBe(code);
    expect(result.json?.agents).toEqual(outcome && UUIDS.map((uuid) => ({ uuid, outcome })));
    expect(await names(server)).toEqual(after);
  },
);

test('a write that fails is one document, and its hint saves all but a secret', async ({
  ngkv,
  server,
}) => {
  const env = await server.tokenWith([kvLimit('*', { read: '*' }, 'list_all_namespace')]);
  const before = {
    private_remark: 'a\nb',
    private_no_renew: true,
    private_slots: -1,
    private_token: 'old',
  };
  await server.seed({ [UUIDS[0]]: before });
  const form = await onboard({ ngkv, server }, `--json --where uuid=${UUIDS[0]}`, {
    env,
  });
  await form.sees('❯ Name');
  form.type("it's", KEY.down.repeat(13), '\\nc', enter, 'n', enter, '0', enter, 'hunter2', ctrlS);
  expect(await form.exit()).toBe(4);
  expect(outcomes(form.report())).toEqual(['left']);
  const { hint } = JSON.parse(/{"error".*}/.exec(form.raw())[0]).error;
  const script = `ngkv() { ${NGKV_IN_SHELL} "$@"; }; ${hint.replace(/^.*?: /, '')}`;
  expect((await start('sh', ['-c', script], { env: ngkv.env }).done).code).toBe(0);
  expect((await server.dump())[UUIDS[0]]).toEqual({
    ...before,
    metadata_name: "it's",
    private_remark: 'a\nb\nc',
    private_no_renew: undefined,
    private_slots: -10,
  });
});
