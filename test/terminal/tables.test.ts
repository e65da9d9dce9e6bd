import { DAY, expect, test, uuidNumber } from '../support';
import { inTerminal } from '../support/terminal';

const [RED, YELLOW, NONE] = [1, 3, -1];
const inDays = (days) => new Date(Date.now() + days * DAY).toISOString().slice(0, 10);
const NAMES = [
  'late',
  'soon',
  'plain',
  '香港-中转',
  '🚀 🇯🇵 rocket',
  'cafe\u0301',
  '很长的名字'.repeat(20),
  'a\x1b[2J\nb',
];
const FLEET = Object.fromEntries(
  NAMES.map((name, i) => [
    uuidNumber(i),
    {
      metadata_name: name,
      metadata_region: 'JP',
      metadata_tags: ['production', 'edge-of-the-network', 'ipv6'],
      metadata_price: 1234.5,
      metadata_price_unit: '€',
      metadata_expire_time: inDays([-5, 5][i] ?? 100),
      metadata_order: i,
      metadata_hidden: i === 2,
    },
  ]),
);

async function listed({ ngkv, server }, fleet, options, words = 'agent list') {
  await server.seed(fleet);
  const terminal = inTerminal(ngkv, words, options);
  expect(await terminal.exit()).toBe(0);
  return terminal;
}

test.for([40, 60, 80, 120])(
  'agent list fits %i columns, and lines up',
  async (cols, { ngkv, server }) => {
    const { screen, cellOf } = await listed({ ngkv, server }, FLEET, { cols });
    expect(screen().split('\n')).toHaveLength(NAMES.length + 1);
    expect(screen()).toContain('a\\u001b[2J\\nb');
    for (const row of ['plain', '香港', 'rocket', 'cafe', '很长'])
      expect(cellOf(row, 'JP').column, row).toBe(cellOf('NAME', 'REGION').column);
  },
);

test('overdue is red and due soon is yellow', async ({ ngkv, server }) => {
  const { cellOf } = await listed({ ngkv, server }, FLEET);
  expect(['late', 'soon', 'plain'].map((row) => cellOf(row, '-').colour)).toEqual([
    RED,
    YELLOW,
    NONE,
  ]);
});

test('NO_COLOR leaves no escape sequence', async ({ ngkv, server }) => {
  expect((await listed({ ngkv, server }, FLEET, { env: { NO_COLOR: '1' } })).raw()).not.toContain(
    '\x1b',
  );
});

test('values of the wrong type are shown as stored, in red', async ({ ngkv, server }) => {
  const odd = {
    metadata_name: 7,
    metadata_tags: 'a,b',
    metadata_region: { x: 1 },
    metadata_expire_time: true,
  };
  const { screen, cellOf } = await listed({ ngkv, server }, { [uuidNumber(1)]: odd });
  expect(screen()).toMatch(/\n7 +00000001 +\{"x":1\} +"a,b" +true/);
  expect(cellOf('true', 'true').colour).toBe(RED);
});

test('a long table keeps every row, in one set of columns', async ({ ngkv, server }) => {
  const names = Array.from({ length: 50 }, (_, i) => `n${'x'.repeat(i)}`);
  const fleet = Object.fromEntries(
    names.map((name, i) => [uuidNumber(i), { metadata_name: name, metadata_order: i }]),
  );
  const { screen } = await listed({ ngkv, server }, fleet, {}, 'agent list --columns name,order');
  expect(screen().split('\n').slice(1)).toEqual(
    names.map((name, i) => name.padEnd(52) + String(i).padStart(5)),
  );
});
