import { DAY, expect, HOUR, MINUTE, OSLO, test } from '../support';

const TOKEN_NAMESPACE = 'AbCdEfGh12345678';

test.for([
  ['app', 'k', '42', 42],
  ['app', 'k', '-33.87', -33.87],
  ['app', 'k', '1.10', '1.10'],
  ['app', 'k', '007', '007'],
  ['app', 'k', '1e3', '1e3'],
  ['app', 'k', 'Infinity', 'Infinity'],
  ['app', 'k', '@ops', '@ops'],
  ['app', 'k', '', ''],
  ['app', 'k', 'true', true],
  ['app', 'k', '"42"', '42'],
  ['app', 'k', '"unclosed', '"unclosed'],
  ['app', 'k', '{"n":[-9223372036854775808]}', { n: [-9223372036854775808n] }],
  ['app', 'metadata_region', 'Mars', 'Mars'],
  [OSLO, 'metadata_name', '007', '007'],
  [OSLO, 'metadata_name', '[eu] 1', '[eu] 1'],
  [OSLO, 'metadata_latitude', '-33.87', -33.87],
  [OSLO, 'metadata_price', '4,90', 4.9],
  [OSLO, 'metadata_region', 'jp', 'JP'],
  [OSLO, 'metadata_region', '', ''],
  [OSLO, 'metadata_tags', 'a, b，c', ['a', 'b', 'c']],
  [OSLO, 'metadata_tags', '["a,b"]', ['a,b']],
  [OSLO, 'metadata_tags', '', []],
  [OSLO, 'metadata_hidden', 'False', false],
  [OSLO, 'metadata_expire_time', '2027-03-15', '2027-03-15'],
  [OSLO, 'metadata_expire_time', '1805068800000', 1805068800000],
  [OSLO, 'metadata_theme_colour', '7', 7],
  [OSLO, 'database_limit_task', '1h30m', 90 * MINUTE],
  ['global', 'database_limit_task', '30 days', 30 * DAY],
  ['global', 'database_limit_task', '7D', 7 * DAY],
  ['global', 'database_limit_task', '1.5h', 1.5 * HOUR],
  ['global', 'database_limit_task', '600000', 600000],
  ['global', 'database_limit_task', '2592000ms', 2592000],
  ['global', 'database_limit_traffic_snapshot', '1y', 365 * DAY],
  ['global', 'cost_base_currency', '840', '840'],
  ['frontend_nodeget', 'title', '2027', '2027'],
  [TOKEN_NAMESPACE, 'frontend_custom_head', '{x}', '{x}'],
  [TOKEN_NAMESPACE, 'site_custom_body', '{"value":"<p>"}', { value: '<p>' }],
])('%s/%s takes %j', async ([namespace, key, text, stored], { ngkv, server }) => {
  expect(await ngkv(['key', 'set', namespace, key, text, '--create-ns', '--yes'])).toMatchObject({
    code: 0,
    stdout: '',
  });
  expect(await server.dump()).toEqual({ [namespace]: { [key]: stored } });
});

test.for([
  ['app', 'k', '{a: 1}', 'not valid JSON'],
  [OSLO, 'metadata_region', 'UK', 'Did you mean GB'],
  [OSLO, 'metadata_region', 'USA', 'Did you mean US'],
  [OSLO, 'metadata_region', 'Japa', 'Did you mean JP'],
  [OSLO, 'metadata_region', 'EU', 'two-letter country code'],
  [OSLO, 'metadata_region', 'XK', 'two-letter country code'],
  [OSLO, 'metadata_tags', '[1]', 'array of strings'],
  [OSLO, 'metadata_price', '-1', '0 or more'],
  [OSLO, 'metadata_price', '', '0 or more'],
  [OSLO, 'metadata_price', '1,234', 'ambiguous'],
  [OSLO, 'metadata_price_cycle', '0', '1 or more'],
  [OSLO, 'metadata_price_cycle', '1.5', 'whole number'],
  [OSLO, 'metadata_latitude', '90.1', '-90 to 90'],
  [OSLO, 'metadata_longitude', '-181', '-180 to 180'],
  [OSLO, 'metadata_hidden', 'maybe', 'true or false'],
  [OSLO, 'metadata_order', 'first', 'a number'],
  [OSLO, 'metadata_expire_time', '2027-02-30', 'does not exist'],
  [OSLO, 'metadata_expire_time', '1805068800', 'did you mean 1805068800000 (2027-03-15)'],
  [OSLO, 'database_limit_js_result', '7d', 'belongs in global'],
  ['app', 'traffic_snapshot_interval', '5m', 'belongs in global'],
  [OSLO.toUpperCase(), 'metadata_name', 'x', `Did you mean ${OSLO}`],
  ['global', 'database_limit_task', '30', 'did you mean 30d'],
  ['global', 'database_limit_task', '0', 'delete the key'],
  ['global', 'database_limit_task', 'null', 'delete the key'],
  ['global', 'database_limit_task', '', 'delete the key'],
  ['global', 'database_limit_task', '-1', 'at least 1 minute'],
  ['global', 'database_limit_task', '59s', 'at least 1 minute'],
  ['global', 'database_limit_task', '2592000', 'Did you mean 30d? If not, write 2592000ms'],
  ['global', 'database_limit_task', '6M', 'ambiguous'],
  ['global', 'database_limit_traffic_snapshot', '59m', 'at least 1 hour'],
  ['global', 'traffic_snapshot_interval', '90s', 'did you mean 1m or 2m'],
  ['global', 'traffic_snapshot_interval', '15', 'did you mean 15m'],
  [TOKEN_NAMESPACE, 'site_custom_header', '<p>', '{"value"'],
])('%s/%s refuses %j', async ([namespace, key, text, says], { ngkv, server }) => {
  const { code, stderr } = await ngkv(['key', 'set', namespace, key, text, '--create-ns', '--yes']);
  expect(code).toBe(2);
  expect(stderr).toContain(`/${key}`);
  expect(stderr).toContain(says);
  expect(await server.dump()).toEqual({});
});

test('--type skips the conversion, but not the checks', async ({ ngkv, server }) => {
  await server.seed({ app: {}, [OSLO]: {} });
  await ngkv('key set app a {x --type string');
  await ngkv('key set app b 1.10 --type json');
  for (const words of [
    'app c text --type json',
    `${OSLO} metadata_hidden false --type string`,
    `${OSLO} metadata_region "jp" --type json`,
    `${OSLO} database_limit_task 86400 --type json -y`,
  ]) {
    expect((await ngkv(`key set ${words}`)).code, words).toBe(2);
  }
  expect(await server.dump()).toEqual({ app: { a: '{x', b: 1.1 }, [OSLO]: {} });
});

test('--no-validate skips the checks, and neither confirmation nor parsing', async ({
  ngkv,
  server,
}) => {
  await server.seed({ global: {} });
  expect((await ngkv('key set global database_limit_task 30 --no-validate')).code).toBe(6);
  expect((await ngkv('key set global database_limit_task 6M --no-validate -y')).code).toBe(2);
  expect((await ngkv('key set global database_limit_task 30 --no-validate -y')).code).toBe(0);
  expect(await server.dump()).toEqual({ global: { database_limit_task: 30 } });
});

test.for([
  [OSLO, 'metadata_prices', '1', 'Did you mean metadata_price?'],
  ['global', 'metadata_name', 'x', 'no effect here'],
  [OSLO, 'metadata_price_unit', 'USD', 'out of its total'],
])('%s/%s is written with a note', async ([namespace, key, text, says], { ngkv }) => {
  expect(await ngkv(['key', 'set', namespace, key, text, '--create-ns'])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining(says),
  });
});
