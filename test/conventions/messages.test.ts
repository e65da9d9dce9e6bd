import { expect, OSLO, test } from '../support';

const CHINESE = { env: { NGKV_LANG: 'zh' } };

test.for([
  ['--region Atlantis', '"Atlantis" is not a region. Write a country', '不是可识别的地区'],
  ['--region Germ', 'Did you mean DE (Germany)?', 'DE（德国）'],
  ['--price cheap', '"cheap" is not a price. Write it as 4.99', '不是价格'],
  ['--expires soon', '"soon" is not a day. Write it as 2027-03-15', '不是有效的日期'],
])('%s is refused with what may be typed', async ([flag, english, chinese], { server, ngkv }) => {
  await server.seed({ [OSLO]: { metadata_name: 'oslo' } });
  const words = `agent set oslo ${flag}`;
  expect(await ngkv(words)).toMatchObject({ code: 2, stderr: expect.stringContaining(english) });
  expect((await ngkv(words, CHINESE)).stderr).toContain(chinese);
  expect((await ngkv(`${words} --json`, CHINESE)).error.message).toContain(english);
});

test('a plan gives regions and durations in Chinese', async ({ server, ngkv }) => {
  await server.seed({ [OSLO]: { metadata_name: 'oslo' }, global: { a: 1 } });
  const plan = async (words) => (await ngkv(`${words} --dry-run`, CHINESE)).stdout;
  expect(await plan('agent set oslo --region HK')).toContain('"HK"（香港）');
  expect(await plan('limits set task 36h')).toContain('1 天 12 小时');
});

test.for([
  ['deleted', { a: 'one' }, 'key del global theme_token', true],
  ['replaced', { a: 'one' }, 'key set global theme_token {"a":"two"}', true],
  ['restored', undefined, 'key set global theme_token {"a":"one"}', false],
  ['added to', { a: 'one' }, 'key set global theme_token {"a":"one","b":"two"}', false],
])(
  'theme tokens that are %s get a caution only if some are lost',
  async ([, before, words, isLost], { server, ngkv }) => {
    await server.seed({ global: { a: 1, ...(before && { theme_token: before }) } });
    const { stdout, stderr } = await ngkv(`${words} --dry-run`);
    expect(stdout).toContain('theme_token');
    expect(stderr.includes('Deployed themes stop working')).toBe(isLost);
  },
);

test("the caution on Bootstrap's mark says what to do", async ({ server, ngkv }) => {
  await server.seed({ global: { a: 1 } });
  const { stderr } = await ngkv('key set global inited true --dry-run');
  expect(stderr).toContain('Do not copy it to a new server');
});

test.for(['a\tb', "https://me:it's@host"])(
  'a Chinese reader is told in Chinese that the command for %j is left out',
  async (name, { server, ngkv }) => {
    await server.seed({ [name]: { a: 1 } });
    const { stderr } = await ngkv(['key', 'get', name, 'absent'], CHINESE);
    expect(stderr).toContain('不予显示');
    expect(stderr).not.toContain('not shown');
  },
);
