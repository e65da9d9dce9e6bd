import { expect, LIMA, OSLO, TOKYO, test, uuidNumber } from '../support';
import { inTerminal, KEY } from '../support/terminal';
import { agree, FLEET, openScreen, SMALL } from './fleet';

const { enter, escape: esc, ctrlS, tab } = KEY;
const pasted = (text: string) => `\x1b[200~${text}\x1b[201~`;

test('r, t and h show their plans, u takes them back, and q prints the history IDs', async ({
  ngkv,
  server,
}) => {
  const ui = await openScreen({ ngkv, server });
  ui.type('r');
  await ui.sees(/2098-01-15 → 2098-02-15[\s\S]*\$9.00/);
  expect(await agree(ui, 'Done: Renew lima-1')).toMatch(/❯ +lima-1.*2098-02-15/);
  ui.type('tpr', tab, enter);
  await agree(ui, 'Done: Add the tag "prod" to lima-1');
  ui.type('jtprod', enter);
  await agree(ui, 'Done: Remove the tag "prod" from oslo-1');
  ui.type('h');
  await agree(ui, 'Done: Hide oslo-1');
  ui.type('h');
  await agree(ui, 'Done: Show oslo-1');
  expect(await server.dump()).toMatchObject({
    [LIMA]: { metadata_expire_time: '2098-02-15', metadata_tags: ['prod'] },
    [OSLO]: { metadata_tags: [], metadata_hidden: false },
  });
  for (const title of ['Show', 'Hide', 'Remove', 'Add', 'Renew']) {
    ui.type('u');
    await agree(ui, `Done: Undo: ${title}`);
  }
  expect(await server.dump()).toEqual(FLEET);
  ui.type('u');
  await ui.sees('There is no change from this screen to undo.');
  ui.type('q');
  expect(await ui.exit()).toBe(0);
  const entries = (await ngkv('history --json')).json;
  expect(entries).toHaveLength(10);
  for (const { id } of entries) expect(ui.screen()).toContain(id);
  expect(entries.map(({ command }) => command)).toEqual(
    expect.arrayContaining([
      'ngkv agent renew lima-1',
      'ngkv agent set lima-1 --add-tag …',
      'ngkv agent set oslo-1 --no-hidden',
    ]),
  );
});

test("u undoes the screen's own change, and refuses when the key has changed since", async ({
  ngkv,
  server,
}) => {
  const ui = await openScreen({ ngkv, server });
  ui.type('r');
  await agree(ui);
  await ngkv('agent set lima-1 --expires 2097-01-01');
  ui.type('u');
  await ui.sees(/error: .*changed/);
  expect((await server.dump())[LIMA].metadata_expire_time).toBe('2097-01-01');
});

test('keys typed ahead, Enter and pasted text never answer the question', async ({
  ngkv,
  server,
}) => {
  const ui = await openScreen({ ngkv, server }, 'agent edit --yes');
  ui.type(pasted('hy\rry'), 'j');
  await ui.sees(/❯ +oslo-1[\s\S]*\? help/);
  ui.type('hyny');
  await ui.sees('y yes');
  ui.type(enter, pasted('y'), 'yy\r', 'n');
  await ui.sees('Cancelled; nothing was changed.');
  ui.type('q');
  await ui.exit();
  expect(ui.screen()).toBe('Nothing was changed.');
  expect(await server.dump()).toEqual(FLEET);
});

test('an action applies to the marked agents, but never to those that the filter hides', async ({
  ngkv,
  server,
}) => {
  const ui = await openScreen({ ngkv, server });
  ui.type('  /tokyo', enter, 'h');
  await ui.sees(/2 marked, 2 not listed[\s\S]*The filter hides all the marked agents/);
  ui.type('/', KEY.ctrlU, 'oslo', enter, 'h');
  await ui.sees('The filter hides 1 marked agent');
  await agree(ui);
  expect(await server.dump()).toEqual({
    ...FLEET,
    [OSLO]: { ...FLEET[OSLO], metadata_hidden: true },
  });
  ui.type(esc);
  await ui.sees('\n 3 agents');
  ui.type('G tnew', enter);
  await ui.sees('This changes 2 agents.');
  await agree(ui);
  expect(await server.dump()).toMatchObject({
    [LIMA]: { metadata_tags: ['new'] },
    [OSLO]: { metadata_tags: ['prod'] },
    [TOKYO]: { metadata_tags: ['new'] },
  });
});

test('it holds no lock while it asks, and stops if the key has changed meanwhile', async ({
  ngkv,
  server,
}) => {
  const ui = await openScreen({ ngkv, server });
  ui.type('r');
  await ui.sees('y yes');
  expect((await ngkv('agent renew lima-1 --cycles 3')).code).toBe(0);
  await agree(ui, 'error:');
  expect((await server.dump())[LIMA].metadata_expire_time).toBe('2098-04-15');
});

test('Enter opens the form, which keeps a hidden remark and returns to the same place', async ({
  ngkv,
  server,
}) => {
  const ui = await openScreen({ ngkv, server });
  ui.type('/-1', enter, 'j', enter, KEY.left, KEY.left, pasted('x\ny\r\n'), '北', KEY.backspace);
  await ui.sees(/❯ Name +oslox y-1/);
  ui.type(ctrlS);
  expect(await agree(ui)).toMatch(/❯ +oslox y-1/);
  expect((await server.dump())[OSLO]).toEqual({
    ...FLEET[OSLO],
    metadata_name: 'oslox y-1',
  });
  ui.type(enter, 'z', enter, esc);
  await ui.sees('Press Esc again');
  ui.type(esc);
  await ui.sees(/❯ +oslox y-1 [\s\S]*Filtered by "-1"/);
});

test('Enter on marked agents opens their forms one after another', async ({ ngkv, server }) => {
  const ui = await openScreen({ ngkv, server });
  ui.type('  ', enter, 'a', ctrlS);
  await agree(ui, 'Editing oslo-1 (2 of 2)');
  ui.type(esc);
  await ui.sees(/1 marked[\s\S]*lima-1a/);
});

test('a long plan scrolls, with its risk in view', async ({ ngkv, server }) => {
  await server.seed(
    Object.fromEntries(
      Array.from({ length: 30 }, (_, i) => [uuidNumber(i), { metadata_name: `vps-${i}` }]),
    ),
  );
  const ui = inTerminal(ngkv, 'ui', SMALL);
  await ui.sees('? help');
  ui.type('ah');
  await ui.sees(/Lines 1 to \d+ of 60[\s\S]*This changes 30 agents/);
  ui.type('G');
  await ui.sees(/vps-29[\s\S]*to 60 of 60[\s\S]*This changes 30 agents/);
});

test('under --dry-run it shows plans and sends nothing', async ({ ngkv, server }) => {
  const ui = await openScreen({ ngkv, server }, 'agent edit --dry-run');
  ui.type('r');
  await ui.sees(/dry run[\s\S]*2098-02-15[\s\S]*Esc close/);
  expect(await server.dump()).toEqual(FLEET);
});

test('renewing all the marked agents passes over one that is being let go', async ({
  ngkv,
  server,
}) => {
  await server.seed({ [OSLO]: { private_no_renew: true } });
  const ui = await openScreen({ ngkv, server });
  ui.type('a');
  await ui.sees('3 marked');
  ui.type('r');
  await agree(ui);
  const store = await server.dump();
  expect([store[LIMA], store[OSLO]].map((each) => each.metadata_expire_time)).toEqual([
    '2098-02-15',
    '2099-01-15',
  ]);
});
