import {
  DAY,
  expect,
  kvLimit,
  LIMA,
  OSLO,
  SOME_TOKEN,
  sandboxTest,
  TOKYO,
  test,
  uuidNumber,
} from '../support';
import { inTerminal, KEY } from '../support/terminal';
import { FLEET, openScreen, SMALL } from './fleet';

const { enter, escape: esc, down, up } = KEY;
const numbered = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [uuidNumber(i + 1), { metadata_name: `vps-${i + 1}` }]),
  );

sandboxTest(
  'at 80 by 24 and without colour, it shows the fleet and what needs attention',
  async ({ ngkv, server }) => {
    server.sandbox.monitoring.report(OSLO, { hostname: 'no-host' });
    server.sandbox.monitoring.report(TOKYO, { time: Date.now() - 3.5 * DAY });
    const ui = await openScreen({ ngkv, server }, 'ui', { env: { NO_COLOR: '1' } });
    ui.type('j');
    const screen = await ui.sees('hostname no-host');
    expect(screen).toContain(`ngkv  ${server.url}`);
    expect(screen).toContain('3 agents · $16.00 a month · 1 due · 1 offline');
    expect(screen).toMatch(/❯ +oslo-1 +NO +prod +\$5\/30d +2099-01-15 +online/);
    expect(screen).toMatch(/tokyo-1 +JP +\$2\/30d +\S+ +in 3 days +3d ago/);
    expect(screen).toContain(OSLO);
    expect(ui.raw()).not.toMatch(/\[\d+m/);
  },
);

test('it takes a selection, and `agent edit` without one opens it', async ({ ngkv, server }) => {
  const selected = await openScreen({ ngkv, server }, 'ui --where region=JP');
  expect(selected.screen()).toContain('1 agent · $2.00 a month');
  await (await openScreen({ ngkv, server }, 'agent edit')).sees('3 agents');
});

test('the keys move through a long list, and only changed lines are drawn', async ({
  ngkv,
  server,
}) => {
  await server.seed(numbered(60));
  const ui = inTerminal(ngkv, 'ui', SMALL);
  await ui.sees('1/60');
  const drawn = ui.raw().length;
  ui.type('j');
  await ui.sees(/❯ +vps-2\b/);
  expect(ui.raw().slice(drawn)).not.toMatch(/vps-3|ngkv|\[2J/);
  for (const [keys, number] of [
    [`${down}${down}k`, 3],
    ['\x1b[F', 60],
    [up, 59],
    ['\x1b[5~', 45],
    ['\x1b[H', 1],
    ['\x1b[6~', 15],
  ]) {
    ui.type(keys);
    await ui.sees(new RegExp(`❯ +vps-${number}\\b[\\s\\S]* ${number}/60`));
  }
});

test('/ filters as you type, with the totals, and s sorts', async ({ ngkv, server }) => {
  const ui = await openScreen({ ngkv, server });
  ui.type('/japan');
  expect(await ui.sees(/1 of 3 agents · \$2.00 a month[\s\S]*\/japan/)).not.toContain('oslo-1');
  ui.type('x');
  await ui.sees('No agent matches');
  ui.type(esc);
  await ui.sees(' 3 agents · $16');
  ui.type('ssss');
  await ui.sees(/COST↑.*\n.*tokyo-1.*\n.*oslo-1.*\n.*lima-1/);
  ui.type('S');
  await ui.sees(/COST↓.*\n.*lima-1.*\n.*oslo-1.*\n.*tokyo-1/);
  ui.type('?');
  await ui.sees(/reverse the order[\s\S]*leave, and print/);
});

test('remarks are hidden until m, in the form too, and secrets stay masked', async ({
  ngkv,
  server,
}) => {
  const ui = await openScreen({ ngkv, server });
  await server.seed({
    [OSLO]: {
      private_login: 'root-hunter',
      metadata_tags: [SOME_TOKEN],
      private_api_token: 'sesame-open',
    },
  });
  ui.type('j');
  await ui.sees(/private_login \(press m to show\)/);
  ui.type(enter, down.repeat(13));
  await ui.sees('press m in the list');
  ui.type(esc);
  await ui.sees('? help');
  expect(ui.raw()).not.toMatch(/rack-seven|root-hunter/);
  ui.type('m');
  await ui.sees(/rack-seven[\s\S]*root-hunter/);
  ui.type('t');
  await ui.sees('Tag:');
  expect(ui.raw()).not.toMatch(/ZyXwVu|sesame/);
});

test('in Chinese, wide names and emoji stay aligned, and stored text cannot act', async ({
  ngkv,
  server,
}) => {
  const names = ['香港-中转', '🇯🇵 tokyo 🚀', '👨‍👩‍👧 home', '\x1b]0;owned\x07\x1b[2J'];
  await server.seed(
    Object.fromEntries(
      names.map((metadata_name, i) => [
        uuidNumber(i),
        { metadata_name, metadata_region: `Q${i}`, metadata_order: i },
      ]),
    ),
  );
  const ui = inTerminal(ngkv, 'ui', { ...SMALL, env: { NGKV_LANG: 'zh' } });
  const titles = [];
  ui.terminal.onTitleChange((title) => titles.push(title));
  await ui.sees(/4 个节点[\s\S]*\? 帮助/);
  expect(new Set(names.map((_, i) => ui.cellOf(`Q${i}`, `Q${i}`).column)).size).toBe(1);
  ui.type('G', 'h');
  await ui.sees('y 确认');
  expect(ui.screen()).toContain('\\u001b]0;owned');
  expect(titles).toEqual([]);
});

test('no character is lost where a line with wide signs is wrapped or cut', async ({
  ngkv,
  server,
}) => {
  const name = '甲乙丙丁戊，己庚辛。'.repeat(5);
  await server.seed({ [OSLO]: { metadata_name: name, metadata_region: 'NO' } });
  const ui = inTerminal(ngkv, 'ui', SMALL);
  await ui.sees('? help');
  ui.type('h');
  expect((await ui.sees('y yes')).replace(/\s/g, '')).toContain(`${name}(${OSLO})`);
  expect(ui.screen()).toMatch(/❯ +甲\S+… +NO/);
});

test('at 80 by 24, a long Chinese name, the no-renew mark and every field fit', async ({
  ngkv,
  server,
}) => {
  await server.seed({
    [uuidNumber(1)]: {
      metadata_name: '法兰克福-搬瓦工',
      metadata_order: -1,
      metadata_tags: ['建站', '中转', '落地'],
      metadata_price: 49.99,
      metadata_price_cycle: 365,
      metadata_expire_time: '2098-03-15',
      private_no_renew: true,
    },
  });
  const ui = await openScreen({ ngkv, server });
  expect(ui.screen()).toMatch(/❯ +法兰克福-搬瓦工 .* 2098-03-15 +no-renew/);
  ui.type(enter);
  expect(await ui.sees('Ctrl-S')).not.toContain('more below');
});

test('in Chinese, the form and the history name fields and switches in Chinese', async ({
  ngkv,
  server,
}) => {
  const env = { NGKV_LANG: 'zh' };
  const ui = await openScreen({ ngkv, server }, 'ui', { env });
  ui.type(enter, down.repeat(9), 'y', down);
  await ui.sees(/隐藏 +是 +原为 否/);
  await ngkv('agent set oslo-1 --price 6');
  await inTerminal(ngkv, 'history', { env }).sees('oslo-1: 价格 5 → 6');
});

test('a note that ends in a command is wrapped between words', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: { ...FLEET[OSLO], private_no_renew: true } });
  const ui = inTerminal(ngkv, 'ui', { cols: 56, rows: 30 });
  await ui.sees('? help');
  ui.type('r');
  const words = (await ui.sees('y yes')).replace(/\s+/g, ' ');
  expect(words).toContain('still marked --no-renew: oslo-1. To take the mark back: ngkv agent set');
});

test('it follows a resize, however small', async ({ ngkv, server }) => {
  const ui = await openScreen({ ngkv, server });
  ui.resize(160, 40);
  await ui.sees(/│ uuid +0f8fad5b/);
  ui.resize(12, 3);
  ui.type('j?');
  await ui.sees('scroll');
  ui.resize(80, 24);
  ui.type('q');
  expect((await ui.sees(/❯ +oslo-1[\s\S]*\? help/)).split('\n')).toHaveLength(24);
});

test('a token that may not write gets a screen that only reads', async ({ ngkv, server }) => {
  const env = await server.tokenWith([
    kvLimit('*', { read: '*' }, 'list_all_namespace'),
    kvLimit('global', { write: '*' }),
  ]);
  const ui = await openScreen({ ngkv, server }, 'ui', { env });
  expect(ui.screen()).toContain('read-only');
  expect(ui.screen()).not.toContain('renew');
  ui.type('r');
  await ui.sees('This token may not change agents');
  expect(await server.dump()).toEqual(FLEET);
});

test("others' changes appear without moving the cursor or touching an open form", async ({
  ngkv,
  server,
}) => {
  const ui = await openScreen({ ngkv, server });
  ui.type('j');
  await server.seed({ [uuidNumber(1)]: { metadata_name: 'athens-1' } });
  await server.call('kv_delete_namespace', { namespace: TOKYO });
  expect(await ui.sees(/athens-1.*\n.*lima-1.*\n❯ +oslo-1/)).not.toContain('tokyo-1');
  ui.type(enter, '-mine');
  await ui.sees('oslo-1-mine');
  await server.seed({ [OSLO]: { metadata_price: 77 }, [LIMA]: { metadata_name: 'lima-2' } });
  ui.type(KEY.ctrlS);
  await ui.sees(/lima-2[\s\S]*y yes/);
  ui.type('n');
  await ui.sees(/Name +oslo-1-mine[\s\S]*Price +5\n/);
});

test('an agent that was named stays when someone renames it', async ({ ngkv, server }) => {
  const ui = await openScreen({ ngkv, server }, 'ui oslo-1');
  await server.seed({ [OSLO]: { metadata_name: 'bergen-1' } });
  await ui.sees(/❯ +bergen-1/);
});
