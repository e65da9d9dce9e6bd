import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { staticContent } from '../../src/sandbox/machine';
import { DAY, expect, test } from '../support';
import { created } from './support';

const SECRETS = { global: { theme_token: 'hidden' } };

/** A machine that reported three days ago and, with a new system, just now. */
async function machine(server) {
  const uuid = randomUUID();
  for (const [n, time] of [Date.now() - 3 * DAY, Date.now()].entries()) {
    const content = staticContent({ hostname: 'vps-1', os: `Debian ${12 + n}` });
    const data = { uuid, time, data_hash: Array(16).fill(n), ...content };
    await server.call('agent_report_static', { static_monitoring_data: data });
    await server.call('agent_report_dynamic_summary', { data: { uuid, time, uptime: 1 } });
  }
  // A real server forgets no agent, so this is the nearest to leaving it as it was.
  onTestFinished(() => server.call('agent-uuid_delete', { agent_uuid: uuid }));
  const query = { fields: [], condition: [{ uuid }] };
  const rows = async () => {
    const tables = await server.batch([
      ['agent_query_static', { static_data_query: query }],
      ['agent_query_dynamic_summary', { query }],
    ]);
    return tables.map(({ length }) => length);
  };
  // It stores reports a moment after it takes them.
  await expect.poll(rows, { timeout: 10_000 }).toEqual([2, 2]);
  return { uuid, rows };
}

async function expectDenied(ngkv, token, ...commands: string[]) {
  for (const words of commands) expect((await ngkv(words, token)).code, words).toBe(4);
}

test('the reminders token runs both reminders', async ({ server, ngkv }) => {
  const { uuid } = await machine(server);
  const metadata_expire_time = new Date(Date.now() + 3 * DAY).toISOString().slice(0, 10);
  await server.seed({ ...SECRETS, [uuid]: { metadata_expire_time, private_remark: 'hidden' } });
  const token = await created(ngkv, '--role reminders');

  const due = await ngkv('agent list --due 7d --exit-code --json', token);
  expect([due.code, due.stderr]).toEqual([8, '']);
  expect(due.json).toMatchObject([{ uuid, hostname: 'vps-1' }]);
  expect((await ngkv('agent list --due 1d --exit-code', token)).code).toBe(0);
  expect((await ngkv('agent export -o due.ics', token)).code).toBe(0);
  expect(readFileSync(join(ngkv.home, 'due.ics'), 'utf8')).toMatch(/^SUMMARY:.*vps-1/m);
  await expectDenied(
    ngkv,
    token,
    'key get global theme_token',
    `key get ${uuid} private_remark`,
    `key set ${uuid} metadata_name x`,
  );
});

test('the reminders token knows which machines will not be renewed', async ({ server, ngkv }) => {
  const { uuid } = await machine(server);
  const metadata_expire_time = new Date(Date.now() + 3 * DAY).toISOString().slice(0, 10);
  await server.seed({ [uuid]: { metadata_expire_time, private_no_renew: true } });
  const token = await created(ngkv, '--role reminders');

  const due = await ngkv('agent list --due 7d --where no_renew=false --exit-code', token);
  expect([due.code, due.stdout]).toEqual([0, '']);
  await ngkv('agent export -o due.ics', token);
  const calendar = readFileSync(join(ngkv.home, 'due.ics'), 'utf8');
  expect(calendar).toContain('BEGIN:VEVENT');
  expect(calendar).not.toContain('BEGIN:VALARM');
});

test('the purge token purges every table', async ({ server, ngkv }) => {
  const { rows } = await machine(server);
  await server.seed(SECRETS);
  for (const name of ['static', 'dynamic', 'summary', 'task', 'crontab-result', 'js-result'])
    await ngkv(`limits set ${name} 1d --yes`);
  const token = await created(ngkv, '--role purge');

  const { code, stderr } = await ngkv('limits purge --yes', token);
  expect(code, stderr).toBe(0);
  expect(stderr).not.toContain('This token');
  expect(await rows()).toEqual([1, 1]);
  await expectDenied(ngkv, token, 'key get global theme_token', 'limits set task 9d --yes');
});

test('the track token sees what changes, in new namespaces too', async ({ server, ngkv }) => {
  await server.seed({ app: { a: 1 }, old: { b: 1 } });
  const token = await created(ngkv, '--role track');
  expect((await ngkv('track --exit-code', token)).code).toBe(0);
  await server.seed({ app: { a: null }, fresh: { c: 1 } });
  await server.call('kv_delete_namespace', { namespace: 'old' });

  const { code, json, stderr } = await ngkv('track --exit-code --json', token);
  expect([code, stderr]).toEqual([8, '']);
  expect(json.changes.map(({ op, namespace }) => `${op} ${namespace}`).sort()).toEqual([
    'create-namespace fresh',
    'delete-namespace old',
    'set app',
    'set fresh',
  ]);
  await expectDenied(ngkv, token, 'key set app a 2');
});
