import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { expect, kvLimit, OSLO, SOME_TOKEN, test } from '../support';
import { manifest } from './support';

const GLOBAL = { theme_token: 't', note: SOME_TOKEN, inited: true, cost_fx_provider: 'p' };

test('an export is sorted, and keeps invalid values apart', async ({ server, ngkv }) => {
  await server.seed({
    global: { b: 'x\ny', 10: 1, 9: '1', database_limit_task: 86400 },
    [OSLO]: { metadata_tags: ['a', 'b'], metadata_region: 'NO', metadata_hidden: 'false' },
  });
  expect((await ngkv('export')).stdout).toBe(`version: 1
namespaces:
  ${OSLO}:
    metadata_region: "NO"
    metadata_tags: [a, b]
  global:
    "10": 1
    "9": "1"
    b: |-
      x
      y
    database_limit_task: 86400ms
verbatim:
  ${OSLO}:
    metadata_hidden: "false"
`);
});

test.for([
  ['', ['cost_fx_provider'], /Left out 2 secrets/],
  [' --state', ['cost_fx_provider', 'inited'], /Left out 2 secrets/],
  [' --secrets', ['cost_fx_provider', 'note', 'theme_token'], /^$/],
  [' --secrets --only */*t* --exclude global/no*', ['cost_fx_provider', 'theme_token'], /^$/],
])('export global%s', async ([flags, keys, note], { server, ngkv }) => {
  await server.seed({ global: GLOBAL, other: { t: 1 } });
  const run = await ngkv(`export global --format json${flags}`);
  expect(run.json.namespaces).toEqual({
    global: Object.fromEntries(keys.map((key) => [key, GLOBAL[key]])),
  });
  expect(run.stderr).toMatch(note);
});

test('a file is replaced only by a complete export, and is owner-only with secrets', async ({
  server,
  ngkv,
}) => {
  await server.seed({ global: { a: 1, ab: 2 } });
  const path = join(ngkv.home, ngkv.file('out.yaml', 'old', 0o644));
  const env = await server.tokenWith([kvLimit('global', { read: 'a' })]);
  expect(await ngkv('export global gone -o out.yaml')).toMatchObject({ code: 3 });
  expect(await ngkv('export -o out.yaml', { env })).toMatchObject({ code: 4 });
  expect(await ngkv('export -o out.yaml --only global/a*', { env })).toMatchObject({ code: 4 });
  expect(readFileSync(path, 'utf8')).toBe('old');
  await ngkv('export -o out.yaml --only global/a --secrets --yes', { env });
  expect(readFileSync(path, 'utf8')).toContain('namespaces:\n  global:\n    a: 1\n');
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test('the format is told by the text, not by the name', async ({ server, ngkv }) => {
  await server.seed({ [OSLO]: { metadata_name: 'oslo' } });
  await ngkv('export --format yaml -o out.json');
  expect(await ngkv('diff out.json')).toMatchObject({ code: 0 });
});

test('the schema accepts what people write, and refuses their slips', async ({ ngkv }) => {
  const fits = new Ajv({ strict: false }).compile((await ngkv('schema')).json);
  const accepts = (text) => fits(parse(text, { logLevel: 'silent' }));
  const example = manifest(
    'global: {database_limit_task: 7d, traffic_snapshot_interval: 5m, deploy_token: !env DEPLOY_TOKEN}',
    'frontend_nodeget: {title: Status, custom_head: !file head.html}',
    `${OSLO}: {metadata_name: oslo-1, metadata_region: NO, metadata_tags: [prod, edge]}`,
  );
  expect(accepts(`x-anchors: 1\n${example}`)).toBe(true);
  const slips = [
    'namespaces: {}',
    `${example}other: 1`,
    manifest('global: {database_limit_task: 30}'),
    manifest(`${OSLO}: {metadata_region: UK}`),
    manifest(`${OSLO}: {traffic_snapshot_interval: 5m}`),
  ];
  expect(slips.filter(accepts)).toEqual([]);
});
