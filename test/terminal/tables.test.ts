import { DAY, expect, sandboxTest, test, uuidNumber } from '../support';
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
    const [cell, title] = cols > 40 ? ['JP', 'REGION'] : ['0000000', 'ID'];
    for (const row of ['plain', '香港', 'rocket', 'cafe', '很长'])
      expect(cellOf(row, cell).column, row).toBe(cellOf('NAME', title).column);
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

const sameStart = (n) => `aaaaaaaa-000${n}-4000-8000-000000000000`;

sandboxTest.for([
  ['long', ['a-very-long-name-for-a-machine-1', 'a-very-long-name-for-a-machine-2']],
  ['duplicate', ['web', 'web']],
  ['Chinese', ['香港-中转', '洛杉矶搬瓦工大盘鸡年付一号机']],
  ['missing', [undefined, '', 'host-0']],
  ['unseen', [' ', '\u200b', 'a\u3164']],
  ['misleading', ['-v', '00000000']],
  ['missing, and UUIDs that start alike', [undefined, 'web', 'web'], sameStart],
])(
  'with names that are %s, each row can be typed back',
  async ([, names, uuidOf = uuidNumber], { ngkv, server }) => {
    const { monitoring } = server.sandbox;
    const uuids = names.map((_, i) => uuidOf(i));
    for (const [i, name] of names.entries()) {
      const named = name === undefined ? {} : { metadata_name: name };
      await server.seed({
        [uuids[i]]: { ...FLEET[uuidNumber(3)], metadata_name: '', ...named, metadata_order: i },
      });
      monitoring.report(uuids[i], { hostname: `host-${i}`, time: Date.now() - 45 * DAY });
    }
    for (const cols of [40, 60, 80]) {
      const { screen } = await listed({ ngkv, server }, {}, { cols });
      const [heading, ...rows] = screen().split('\n');
      expect(rows).toEqual(names.map(() => expect.stringContaining('45d ago')));
      const typed = rows.map((row) =>
        / ID /.test(heading) ? / {2}([\da-f-]{8,}) /.exec(row)[1] : row.split('  ')[0],
      );
      expect((await ngkv(['agent', 'list', '-q', ...typed])).stdout, screen()).toBe(
        `${uuids.join('\n')}\n`,
      );
    }
  },
);

test.for(['tags', 'name', 'provider,remark'])(
  'no row of --columns %s is blank',
  async (columns, { ngkv, server }) => {
    const fleet = {
      [uuidNumber(1)]: { metadata_name: '\u200b', metadata_tags: [], private_remark: '\u3164' },
    };
    const { screen } = await listed({ ngkv, server }, fleet, {}, `agent list --columns ${columns}`);
    expect(screen().split('\n')[1]).toMatch(/^-/);
  },
);

sandboxTest.for([60, 80])(
  "ns list shows agents' names in %i columns",
  async (cols, { ngkv, server }) => {
    server.sandbox.monitoring.report(uuidNumber(2), { hostname: 'vps-2' });
    const store = { [uuidNumber(1)]: { metadata_name: '香港-中转' }, [uuidNumber(2)]: {}, ' ': {} };
    const { screen } = await listed({ ngkv, server }, store, { cols }, 'ns list');
    expect(
      screen()
        .split('\n')
        .slice(1)
        .map((row) => row.split(/ {2,}/)),
    ).toEqual([
      ['" "', 'other'],
      [uuidNumber(1), 'agent', '香港-中转'],
      [uuidNumber(2), 'agent', 'vps-2'],
    ]);
  },
);

test('history shows the local time, the context and what changed, and always what was undone', async ({
  ngkv,
  server,
}) => {
  await server.seed({ [uuidNumber(1)]: { metadata_name: 'oslo-1', metadata_price: 5 } });
  await ngkv([
    'context',
    'add',
    'prod',
    '--url',
    server.url,
    '--token-file',
    ngkv.file('token', server.token),
  ]);
  await ngkv('--context prod agent set oslo-1 --price 6');
  await ngkv('--context prod undo --yes');
  const [undo, write] = (await ngkv('history --json')).json;
  const local = new Date(Date.parse(write.time) + DAY / 3)
    .toISOString()
    .slice(0, 16)
    .replace('T', ' ');
  const at = async (cols) =>
    (await listed({ ngkv, server }, {}, { cols, env: { TZ: 'Asia/Shanghai' } }, 'history'))
      .screen()
      .split('\n');
  expect((await at(80)).slice(1)).toEqual([
    expect.stringMatching(`^${undo.id} .* prod +\\(undoes ${write.id}\\) oslo-1: price 6 → 5$`),
    `${write.id}  ${local}  prod    (undone) oslo-1: price 5 → 6`,
  ]);
  expect((await at(40))[2]).toBe(`${write.id}  (undone) oslo-1: price 5 → 6`);
});

test.for([40, 60, 80])('prose wraps within %i columns, Chinese too', async (cols, { ngkv }) => {
  const name = '洛杉矶，搬瓦工。'.repeat(8);
  const terminal = inTerminal(ngkv, ['agent', 'get', name], { cols });
  expect(await terminal.exit()).toBe(3);
  const [first, ...rest] = terminal.screen().split('\nhint')[0].split('\n');
  // A line that the terminal broke would have no indent.
  expect(rest.map((line) => /^ {2}[^ ，。]/.test(line))).toEqual(rest.map(() => true));
  expect([first, ...rest].join('').replaceAll(' ', '')).toContain(name);
  expect(rest.length).toBeLessThanOrEqual(Math.ceil(160 / cols));
});
