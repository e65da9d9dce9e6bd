import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, OSLO, sandboxTest, TOKYO, test } from '../support';
import { fixture, keptSheet, keyed } from './support';

const AGENT = keyed({ name: 'oslo', price: 5, provider: 'Hetzner', remark: '481516' });
const SECRET_FILE = 'state/ngkv/sheets.key';

/** The mark that anyone can work out from a guess. */
function openMark(key: string, text: string) {
  const digest = createHash('sha256').update(`${key}\0${text}`).digest();
  return digest.readUIntBE(0, 6).toString(36).slice(-6);
}

async function exported({ server, ngkv }) {
  await server.seed({ [OSLO]: AGENT });
  const sheet = keptSheet(ngkv);
  await sheet.export();
  return sheet;
}

test('no guess at a private or secret cell can be checked against the sheet', async ({
  server,
  ngkv,
}) => {
  const values = { ...AGENT, metadata_password: '0023420815' };
  await server.seed({ [OSLO]: values, [TOKYO]: values });
  await ngkv('agent export --secrets -o fleet.csv');
  const [oslo, tokyo] = keptSheet(ngkv)
    .read()
    .map((row) => row.ngkv_baseline);
  expect(oslo).toContain(openMark('metadata_name', 'oslo'));
  for (const key of ['private_provider', 'private_remark', 'metadata_password']) {
    expect(oslo).not.toContain(openMark(key, values[key]));
    expect(oslo).not.toContain(Buffer.from(values[key]).toString('base64url'));
  }
  // Nor does it show that two agents have the same value.
  const lastKeyedMark = (cell) => cell.split('.')[5].slice(-6);
  expect(lastKeyedMark(oslo)).not.toBe(lastKeyedMark(tokyo));
  expect(statSync(join(ngkv.home, SECRET_FILE)).mode & 0o777).toBe(0o600);
});

test('private cells are merged where the export was made, also after later exports', async ({
  server,
  ngkv,
}) => {
  const sheet = await exported({ server, ngkv });
  await ngkv('agent export -o later.csv');
  await server.seed({ [OSLO]: keyed({ provider: 'OVH' }) });
  sheet.edit(OSLO, { remark: 'edited' });
  expect((await sheet.import('--json')).json).toMatchObject({
    changes: [{ key: 'private_remark', after: 'edited' }],
    passed_over: [{ column: 'provider', reason: 'newer' }],
  });
  sheet.edit(OSLO, { provider: 'Vultr' });
  expect(await sheet.import()).toMatchObject({ code: 6 });
});

test.for([
  ['no secret', ''],
  ['another secret', 'ab'.repeat(32)],
])(
  'with %s, a private cell that differs is passed over, and the rest is merged',
  async ([, secret], { server, ngkv }) => {
    const sheet = await exported({ server, ngkv });
    ngkv.file(SECRET_FILE, secret);
    expect(await sheet.import('--json --dry-run')).toMatchObject({ code: 0, stderr: '' });
    await ngkv('agent unset oslo --field provider --yes');
    sheet.edit(OSLO, { remark: 'edited', price: '7' });
    const { json, stderr } = await sheet.import('--json');
    expect(json).toMatchObject({
      changes: [{ key: 'metadata_price', after: 7 }],
      passed_over: [
        { column: 'provider', reason: 'unchecked' },
        { column: 'remark', reason: 'unchecked' },
      ],
    });
    expect(stderr).toContain('only the machine that made the export');
    await sheet.import('--overwrite');
    expect((await server.dump())[OSLO]).toEqual({
      ...AGENT,
      ...keyed({ remark: 'edited', price: 7 }),
    });
  },
);

test('an export mends a damaged secret, and needs no place to save one', async ({
  server,
  ngkv,
}) => {
  ngkv.file(SECRET_FILE, 'cut sh');
  const sheet = await exported({ server, ngkv });
  sheet.edit(OSLO, { remark: 'edited' });
  expect((await sheet.import('--json')).json.changes).toMatchObject([{ after: 'edited' }]);

  const env = { XDG_STATE_HOME: join(ngkv.home, 'fleet.csv') };
  const run = await ngkv('agent export', { env });
  expect(run).toMatchObject({ code: 0, stderr: '', stdout: expect.stringContaining('ngkv2.') });
  expect(run.stdout).not.toContain(openMark('private_provider', 'Hetzner'));
});

sandboxTest('the second form of the marks is still read', async ({ server, ngkv }) => {
  await server.seed(JSON.parse(readFileSync(fixture('v2/stored.json'), 'utf8')));
  ngkv.file(SECRET_FILE, readFileSync(fixture('v2/sheets.key')));
  ngkv.file('state/ngkv/sheets/0123456789.json', readFileSync(fixture('v2/0123456789.json')));
  const run = await ngkv(['agent', 'import', fixture('v2/fleet.csv'), '--json', '--yes']);
  expect(run.code, run.stderr).toBe(0);
  const { json } = run;
  expect(json.changes).toMatchObject([
    { namespace: OSLO, key: 'metadata_price', before: 7, after: 8 },
    { namespace: OSLO, key: 'private_password', status: 'applied' },
    { namespace: OSLO, key: 'private_remark', after: 'edited' },
  ]);
  expect(json.passed_over).toMatchObject([
    { column: 'provider', reason: 'newer' },
    { column: 'price', reason: 'respelt' },
  ]);
});
