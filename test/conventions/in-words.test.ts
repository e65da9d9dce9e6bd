import { DAY, expect, HOUR, OSLO, test } from '../support';

test('a plan names the region', async ({ server, ngkv }) => {
  await server.seed({ [OSLO]: { metadata_name: 'oslo' } });
  expect((await ngkv('agent set oslo --region LA --dry-run')).stdout).toContain('"LA" (Laos)');
});

test.for([
  ['7天', 7 * DAY],
  ['１天12小时', 36 * HOUR],
  ['两周', 14 * DAY],
  ['一年', 365 * DAY],
])('%s is a duration', async ([text, ms], { server, ngkv }) => {
  await server.seed({ global: { a: 1 } });
  const { json } = await ngkv(`limits set summary ${text} --dry-run --json`);
  expect(json.changes).toMatchObject([{ after: ms }]);
});

test.for([
  ['1mo', '30d'],
  ['3个月', '90d'],
  ['半年', '180d'],
])('a limit of %s is to be written in days', async ([text, days], { ngkv }) => {
  const { error } = await ngkv(`limits set summary ${text} --json`);
  expect(error.hint).toBe(`Write it in days, such as ${days}.`);
});
