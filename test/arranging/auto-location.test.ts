import { expect, OSLO, sandboxTest } from '../support';

const name = 'ip-location-update';
const addCron = ({ sandbox }) =>
  sandbox.addCron({ name, cron_type: { server: { js_worker: [name, {}] } } });
const mayOnly = (server, right, scope = 'global') =>
  server.tokenWith([{ scopes: [scope], permissions: [{ crontab: right }] }]);

sandboxTest('the cron is shown and switched, but not in a dry run', async ({ ngkv, server }) => {
  const cron = addCron(server);
  expect((await ngkv('agent auto-location')).stdout).toBe('on\n');
  expect((await ngkv('agent auto-location off --dry-run')).stdout).toContain(`${name} cron off`);
  expect((await ngkv('agent auto-location maybe')).code).toBe(2);
  expect(cron.enable).toBe(true);
  expect((await ngkv('agent auto-location off --json')).json.steps).toEqual([
    { op: 'disable-cron', target: name, status: 'applied' },
  ]);
  expect((await ngkv('agent auto-location --json')).json).toEqual({
    cron: name,
    exists: true,
    enabled: false,
  });
  expect((await ngkv('agent auto-location off')).stderr).toContain('off already');
  expect((await ngkv('agent auto-location on')).stderr).toContain('overwrites the region');
  expect(cron.enable).toBe(true);
});

sandboxTest(
  'a server without the cron is off, and cannot be turned on',
  async ({ ngkv, server }) => {
    expect(await ngkv('agent auto-location')).toMatchObject({
      stdout: 'off\n',
      stderr: expect.stringContaining('has no'),
    });
    expect((await ngkv('agent auto-location off')).code).toBe(0);
    expect((await ngkv('agent auto-location on')).code).toBe(3);
    const env = await mayOnly(server, 'write');
    expect((await ngkv('agent auto-location on', { env })).stderr).toMatch(
      /not found.*Nothing was changed/is,
    );
  },
);

sandboxTest(
  'a cron that the token cannot see is never taken to be off',
  async ({ ngkv, server }) => {
    const cron = addCron(server);
    const scoped = await mayOnly(server, 'read', { agent_uuid: OSLO });
    expect((await ngkv('agent auto-location', { env: scoped })).code).toBe(4);
    for (const env of [scoped, await mayOnly(server, 'read')])
      expect((await ngkv('agent auto-location off --dry-run', { env })).code).toBe(4);
    expect(cron.enable).toBe(true);
    expect(
      (await ngkv('agent auto-location off', { env: await mayOnly(server, 'write') })).code,
    ).toBe(0);
    expect(cron.enable).toBe(false);
  },
);
