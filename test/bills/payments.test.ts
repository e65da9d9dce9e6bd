import { expect, SOME_TOKEN, test } from '../support';
import { inTerminal } from '../support/terminal';
import { fleetOf } from './support';

const FLEET = fleetOf([
  ['a', 5, '$', 30, '2091-01-01', { private_provider: 'Vultr' }],
  ['b', 4.5, '€', 30, '2091-01-01', { private_provider: 'Vultr' }],
  ['c', 30, '¥', 30, '2091-01-01', { private_provider: SOME_TOKEN }],
  ['d', undefined, '$', 30, '2091-01-01'],
]);

test.for(['--dry-run', '--yes'])(
  'renew %s says whom to pay, on a terminal alone',
  async (flag, { ngkv, server }) => {
    await server.seed(FLEET);
    const words = `agent renew --all --cycles 2 ${flag}`;
    const terminal = inTerminal(ngkv, words);
    expect(await terminal.exit()).toBe(0);
    expect(terminal.screen()).toContain('To Vultr: $10.00 + €9.00\n  a: $10.00\n  b: €9.00\n');
    expect(terminal.screen()).toContain('No provider is set:\n  d: price unknown\n');
    expect(terminal.screen()).toContain('To (secret): ¥60.00');

    const [piped, asJson] = [await ngkv(words), await ngkv(`${words} --json`)];
    expect(piped.stdout + piped.stderr).toContain('  a: $10.00\n  b: €9.00\n');
    expect(asJson.json.charges.map(({ amount }) => amount)).toEqual([10, 9, 60, null]);
    for (const { stdout, stderr } of [piped, asJson])
      expect(stdout + stderr).not.toContain('Vultr');
  },
);

test('one renewal names its price once', async ({ ngkv, server }) => {
  await server.seed(FLEET);
  expect((await ngkv('agent renew a')).stderr).toMatch(/2091-02-01\nTo pay: \$5\.00\.\n/);
});

test('renew points out the machines that have been silent for a week', async ({ ngkv }) => {
  const inDemo = (words) => ngkv(`sandbox --demo -- ngkv agent ${words} --json`);
  const offline = (await inDemo('list --offline 7d')).json;
  const { json, stderr } = await inDemo('renew --all --dry-run');
  expect(json.silent).toEqual(offline.map(({ uuid }) => uuid));
  expect(stderr).toMatch(new RegExp(`silent for a week.*: ${offline[0].name}`));
});

test('the totals say how many have the price 0', async ({ ngkv, server }) => {
  await server.seed(fleetOf([['a', 0, '$', 30], ['b', 0], ['once', 9, '$', -1], ['unpriced']]));
  const { stderr } = await ngkv('agent cost');
  expect(stderr).toMatch(/No agent has a recurring cost.*2 agents have the price 0/s);
  expect((await ngkv('agent list --where price=0 --columns name')).stdout).toBe('a\nb\n');
});
