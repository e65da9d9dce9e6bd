import { expect, OSLO, test } from '../support';
import { keyed } from './support';

const NAMED = { [OSLO]: keyed({ name: 'oslo' }) };

test.for([
  ['bare', ''],
  ['after a quoted cell', '"a""b,"c,"'],
  ['after a stray quote', 'a"'],
])(
  'a CSV row of 60 million commas is refused in little memory: %s',
  async ([, start], { server, ngkv }) => {
    await server.seed(NAMED);
    const file = ngkv.file('f.csv', `name,price\n${start}${','.repeat(60e6)}`);
    const run = await ngkv(`agent import ${file}`, {
      env: { NODE_OPTIONS: '--max-old-space-size=256' },
    });
    expect(run).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('limit of 16,384 columns'),
    });
  },
);

test('commas inside a quoted cell are no columns', async ({ server, ngkv }) => {
  await server.seed(NAMED);
  await ngkv('agent import -', { stdin: `name,price,notes\noslo,5,"""${','.repeat(2 ** 15)}"` });
  expect((await server.dump())[OSLO].metadata_price).toBe(5);
});
