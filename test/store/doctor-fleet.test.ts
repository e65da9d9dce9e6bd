import { expect, sandboxTest as test, uuidNumber } from '../support';
import { inTerminal } from '../support/terminal';

test('60 new machines are a few lines, and one command names those that it can', async ({
  ngkv,
  server,
}) => {
  for (let n = 0; n < 60; n++) {
    const hostname = n < 3 ? 'debian' : `vps-${String(60 - n).padStart(2, '0')}`;
    server.sandbox.monitoring.report(uuidNumber(n), { hostname });
  }
  const screen = await inTerminal(ngkv, 'doctor').sees('60 warnings');
  const warnings = screen.slice(screen.search(/^warning/m)).trim();
  expect(warnings.split('\n').length).toBeLessThan(16);
  expect(warnings).toMatch(/in 57 places\n +This agent has no metadata.*\n +vps-01, vps-02/);
  expect(warnings).toContain('fix all: ngkv agent edit --missing name');
  const [, fix] = /fix all: ngkv (agent set .*)/.exec(warnings);
  expect((await ngkv(`${fix} --yes`)).code).toBe(0);
  const { findings } = (await ngkv('doctor --json')).json;
  expect(findings.filter(({ severity }) => severity === 'warning')).toHaveLength(3);
});
