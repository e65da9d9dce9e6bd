import { DAY, expect, OSLO, test } from '../support';
import { manifestOf } from './support';

test('drift is grouped and in words, with secrets masked and a count', async ({ server, ngkv }) => {
  const before = {
    global: { database_limit_task: DAY, api_key: 'old', stale: 1 },
    [OSLO]: { metadata_name: 'oslo-1' },
    frontend_x: { custom_head: '1\n2\n3\n4\n5' },
  };
  await server.seed(before);
  const stdin = manifestOf({
    global: { database_limit_task: '7d', api_key: 'new' },
    [OSLO]: { metadata_name: 'oslo-1', metadata_expire_time: 1805068800000 },
    frontend_x: { custom_head: '1\n2\n3\n4\n\tfive' },
    fresh: {},
  });
  const run = await ngkv('diff - --prune', { stdin });
  expect(run.code).toBe(8);
  expect(run.stdout.replace(/Plan for \S+/, 'Plan:')).toBe(`global
  ~ database_limit_task: 1 day → 7 days
  ~ api_key: (secret) → (secret)
  - stale: 1
oslo-1 (${OSLO})
  + metadata_expire_time: 2027-03-15
frontend_x
  ~ custom_head: 13 B
      @ line 3
        3
        4
      - 5
      + \\tfive
+ fresh: new namespace

Plan: 1 to add, 3 to change, 1 to delete; 1 namespace to create.
`);
  expect(await server.dump()).toEqual(before);
});

test('each long line is cropped to where it differs', async ({ server, ngkv }) => {
  const lines = (word) => `${'a'.repeat(300)}${word}1\n${'b'.repeat(500)}${word}2`;
  await server.seed({ app: { page: lines('old') } });
  const { stdout } = await ngkv('diff -', { stdin: manifestOf({ app: { page: lines('new') } }) });
  expect(stdout.match(/(old|new)\d/g)).toEqual(['old1', 'old2', 'new1', 'new2']);
});

test('texts too large to align show from their first difference', async ({ ngkv, server }) => {
  const text = (word) => `${'same\n'.repeat(300_000)}${word}\n${'tail\n'.repeat(20)}`;
  await server.seed({ app: { page: text('old') } });
  const { stdout } = await ngkv(
    `key set app page --dry-run --file ${ngkv.file('page', text('new'))}`,
  );
  expect(stdout).toMatch(
    /@ from the first difference\n +- old\n( +- tail\n){9} +@ and more\n +\+ new\n/,
  );
});

test('so do JSON documents, whatever the order of their members', async ({ ngkv, server }) => {
  const rows = Array.from({ length: 20_000 }, (_, id) => ({ note: 'x'.repeat(50), id }));
  await server.seed({ app: { rows } });
  const changed = rows.map(({ note, id }) => ({ id, note: id === 19_000 ? 'new' : note }));
  const file = ngkv.file('rows.json', JSON.stringify(changed));
  const { stdout } = await ngkv(`key set app rows --dry-run --file ${file}`);
  expect(stdout).toMatch(
    /@ from the first difference\n +- +"note": "x+"\n +- +},\n +- +{\n +- +"id": 19001,\n(.+\n){6} +@ and more\n +\+ +"note": "new"\n/,
  );
  const fresh = await ngkv(`key set app fresh --dry-run --file ${file}`);
  expect(fresh.stdout).toMatch(/\+ \[\n +\+ +{\n +\+ +"id": 0,\n(.+\n){196} +@ and more\n/);
});
