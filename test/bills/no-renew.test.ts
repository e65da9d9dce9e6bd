import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, kvLimit, sandboxTest, test } from '../support';
import { inTerminal } from '../support/terminal';
import { column, EXPIRY, fleetOf, inDays } from './support';

const MARK = 'private_no_renew';
const FLEET = fleetOf([
  ['kept', 1, '$', 30, '2091-01-01'],
  ['leaving', 2, '$', 30, '2091-01-01', { [MARK]: true }],
]);

test('--no-renew sets the mark, --renew deletes it, and other flags leave it', async ({
  ngkv,
  server,
}) => {
  await server.seed(FLEET);
  await ngkv('agent set --all --hidden --yes');
  expect(await column(server, MARK)).toEqual([undefined, true]);
  await ngkv('agent set kept --no-renew');
  await ngkv('agent set leaving --renew');
  expect(await column(server, MARK)).toEqual([true, undefined]);
});

test('renew passes over a marked machine, unless it is named', async ({ ngkv, server }) => {
  await server.seed(FLEET);
  const { json, stderr } = await ngkv('agent renew --all --yes --json');
  expect(stderr).toContain('marked --no-renew: leaving.');
  expect([json.no_renew.length, json.to_pay[0].amount]).toEqual([1, 1]);
  expect(await column(server, EXPIRY)).toEqual(['2091-02-01', '2091-01-01']);
  expect((await ngkv('agent renew leaving')).stderr).toContain('still marked');
  expect(await column(server, EXPIRY)).toEqual(['2091-02-01', '2091-02-01']);
  expect(await column(server, MARK)).toEqual([undefined, true]);
});

test('a token that cannot see the mark is told so', async ({ ngkv, server }) => {
  await server.seed(FLEET);
  const env = await server.tokenWith([kvLimit('*', { read: 'metadata_*' }, 'list_all_namespace')]);
  expect((await ngkv('agent renew --all --dry-run', { env })).stderr).toContain(`not read ${MARK}`);
  expect((await ngkv('agent renew --where no_renew=false --dry-run', { env })).code).toBe(4);
});

sandboxTest.for(['copy', 'replace'])(
  '%s leaves the mark behind',
  async (verb, { ngkv, server }) => {
    await server.seed(FLEET);
    expect((await ngkv(`agent ${verb} leaving kept --yes`)).code).toBe(0);
    expect((await column(server, 'metadata_name'))[0]).toBe('leaving');
    expect((await column(server, MARK))[0]).toBeUndefined();
  },
);

test('cost counts a marked machine until it expires, with no payment', async ({ ngkv, server }) => {
  await server.seed(
    fleetOf([
      ['late', 1, '$', 30, inDays(-1)],
      ['today', 2, '$', 30, inDays(0), { [MARK]: true }],
      ['gone', 4, '$', 30, inDays(-1), { [MARK]: true }],
    ]),
  );
  const { json, stderr } = await ngkv('agent cost --json');
  expect([json.totals[0].monthly, json.due.map(({ name }) => name)]).toEqual([3, ['late']]);
  expect(stderr).toMatch(/until they expire.*: today\n.*have expired: gone\n/);
});

test('lists show the mark and select by it, and a pipe keeps its cells', async ({
  ngkv,
  server,
}) => {
  await server.seed(FLEET);
  await ngkv(`key set @kept ${MARK} false`);
  const terminal = inTerminal(ngkv, 'agent list', { cols: 60 });
  await terminal.exit();
  expect(terminal.screen().match(/^\w+(?=.*2091-01-01 no-renew)/gm)).toEqual(['leaving']);
  expect((await ngkv('agent list leaving')).stdout).toMatch(/\t30\t2091-01-01\t-\n$/);
  expect((await ngkv('agent list --json')).json.map((each) => each.no_renew)).toEqual([
    false,
    true,
  ]);
  for (const [flags, name] of [
    ['--has no_renew', 'leaving'],
    ['--where no_renew=true', 'leaving'],
    ['--due 30000d --where no_renew=false', 'kept'],
  ])
    expect((await ngkv(`agent list --columns name ${flags}`)).stdout).toBe(`${name}\n`);
});

test.for([
  ['agent export -o f.csv', 'agent import f.csv --overwrite'],
  ['agent export -o f.xlsx', 'agent import f.xlsx --overwrite'],
  ['export --secrets -o f.yaml', 'apply f.yaml'],
])('%s keeps the mark', async ([save, load], { ngkv, server }) => {
  await server.seed(FLEET);
  await ngkv(save);
  expect((await ngkv(`${load} --yes --json`)).json.changes).toEqual([]);
  await ngkv('agent set leaving --renew');
  await ngkv(`${load} --yes`);
  expect(await column(server, MARK)).toEqual([undefined, true]);
});

test('an older sheet or manifest does not take the mark back', async ({ ngkv, server }) => {
  await server.seed(FLEET);
  expect((await ngkv('agent export kept')).stdout).not.toContain('no_renew');
  await ngkv('agent export -o f.csv');
  await ngkv('export -o f.yaml');
  await ngkv('agent set kept --no-renew');
  for (const load of ['agent import f.csv', 'apply f.yaml --prune'])
    expect((await ngkv(`${load} --yes`)).code).toBe(0);
  expect(await column(server, MARK)).toEqual([true, true]);
});

test('the calendar keeps the day, and asks for no payment', async ({ ngkv, server }) => {
  await server.seed(FLEET);
  await ngkv('agent export -o due.ics');
  const [, kept, leaving] = readFileSync(join(ngkv.home, 'due.ics'), 'utf8').split('BEGIN:VEVENT');
  expect(kept).toMatch(/agent renew.*VALARM/s);
  expect(leaving).toContain('SUMMARY:leaving expires\r\n');
  expect(leaving).not.toMatch(/renew|VALARM/);
});

test('doctor mends a mark that is stored as text', async ({ ngkv, server }) => {
  await server.seed(fleetOf([['a', 1, '$', 30, '2091-01-01', { [MARK]: 'true' }]]));
  await ngkv('doctor --fix --yes');
  expect(await column(server, MARK)).toEqual([true]);
});
