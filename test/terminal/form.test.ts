import { MARKER } from '../../src/core/conventions/namespaces';
import { expect, OSLO, test } from '../support';
import { NGKV } from '../support/cli';
import { inTerminal, KEY, openTerminal } from '../support/terminal';
import { openForm, STORED, save, stored } from './support';

const { enter, down, up, tab, ctrlC, ctrlD, ctrlS, ctrlU, backspace } = KEY;

test('shows what is stored, and writes only what was changed, after a review', async ({
  ngkv,
  server,
}) => {
  const form = await openForm({ ngkv, server });
  await form.sees(
    /Name +oslo-1\n.*\n +Tags +prod,edge\n +Region +NO +Norway\n +Price +4.99\n[\s\S]*Expires +2031-03-15/,
  );
  form.type(enter, ',eu', enter);
  await form.sees(/• Tags +prod,edge,eu +was prod,edge/);
  await server.seed({ [OSLO]: { metadata_price: 6 } });
  form.type(enter.repeat(14));
  expect(await save(form)).toContain('[prod, edge] → [prod, edge, eu]');
  expect(await stored(server)).toEqual({
    ...STORED,
    metadata_price: 6,
    metadata_tags: ['prod', 'edge', 'eu'],
  });
});

test.for([
  [
    'a region by its code',
    [down, down, 'no', backspace, backspace, 'de'],
    { metadata_region: 'DE' },
  ],
  ['a region by its name', [tab, tab, 'united k', enter], { metadata_region: 'GB' }],
  ['a region from the list', [down, down, 'united', down, enter], { metadata_region: 'GB' }],
  ['a region by its Chinese name', [tab, tab, '香港'], { metadata_region: 'HK' }],
  ['a region by part of its Chinese name', [tab, tab, '新加'], { metadata_region: 'SG' }],
  ['a region by its flag', [tab, tab, '🇯🇵'], { metadata_region: 'JP' }],
  ['no region', [down, down, backspace], { metadata_region: '' }],
  ['no price', [down.repeat(3), ctrlU], { metadata_price: undefined }],
  [
    'a date, in the stored form',
    [down.repeat(6), ctrlU, '2032/1/2'],
    { metadata_expire_time: Date.UTC(2032, 0, 2) },
  ],
  ['a flag', [down.repeat(9), 'yes', enter], { metadata_hidden: true }],
  [
    'an earlier field, in its middle',
    [down, up, KEY.left, KEY.left, '香港'],
    { metadata_name: 'oslo香港-1' },
  ],
  [
    'pasted lines',
    [ctrlU, '007\r\n', ctrlU, 'a, b\n', 'jp\r\n'],
    { metadata_name: '007', metadata_tags: ['a', 'b'], metadata_region: 'JP' },
  ],
])('sets %s', async ([, keys, changed], { ngkv, server }) => {
  const form = await openForm({ ngkv, server });
  form.type(...keys, ctrlS);
  await save(form);
  expect(await stored(server)).toEqual({ ...STORED, ...changed });
});

test('checks as one types, holds on to an invalid field, and restores it on Esc', async ({
  ngkv,
  server,
}) => {
  const form = await openForm({ ngkv, server });
  form.type(down, down, 'zzz', enter);
  await form.sees(/❯ Region +zzz\n +Nothing matches/);
  form.type(ctrlU, down, ctrlU, '-1');
  await form.sees('-1 is not valid: it must be a number, 0 or more');
  form.type(enter, down, ctrlS, '2');
  await form.sees(/❯ Price +-12\n/);
  form.type(KEY.escape);
  await form.sees(/❯ Price +4.99\n/);
  form.type(ctrlS);
  expect(await form.exit()).toBe(0);
  expect(await stored(server)).toEqual(STORED);
});

test('leaves invalid stored values alone, and shows them harmlessly', async ({ ngkv, server }) => {
  const odd = {
    metadata_name: 'a\x1b[2Jb',
    metadata_tags: '[',
    metadata_region: 'uk',
    metadata_price: null,
    metadata_hidden: 'false',
  };
  const form = await openForm({ ngkv, server }, odd);
  await form.sees(/Name +a\\u001b\[2Jb[\s\S]*Region +uk +not valid as stored/);
  form.type(enter.repeat(11), 'kvm', enter.repeat(4));
  await save(form);
  expect(await stored(server)).toEqual({ ...odd, metadata_virtualization: 'kvm' });
});

test('the form says that +1y counts from today, and when that moves the expiry back', async ({
  ngkv,
  server,
}) => {
  const form = await openForm({ ngkv, server }, { ...STORED, metadata_expire_time: '2099-01-01' });
  form.type(enter.repeat(6));
  expect(await form.sees('+1y counts from today')).not.toContain('moves the expiry back');
  form.type(ctrlU, '+1y');
  await form.sees('moves the expiry back');
  form.type(enter);
  await form.sees(/• Expires +[\d-]+ +moves the expiry back/);
});

test('a no at the review goes back to the form, with what was typed', async ({ ngkv, server }) => {
  const form = await openForm({ ngkv, server });
  form.type('-b', down, ',eu', ctrlS);
  await form.sees('Save to');
  form.type('n', enter);
  await form.sees(/❯ Name +oslo-1-b\n.*\n• Tags +prod,edge,eu/);
  expect(await stored(server)).toEqual(STORED);
  form.type('2', ctrlS);
  await form.sees(/oslo-1-b2"\n.*\n.*Save to/);
  await save(form);
  expect(await stored(server)).toEqual({
    ...STORED,
    metadata_name: 'oslo-1-b2',
    metadata_tags: ['prod', 'edge', 'eu'],
  });
});

test('so does a no at a confirmation', async ({ ngkv, server }) => {
  await server.seed({ [OSLO]: { metadata_name: 'last' } });
  await server.call('kv_delete_key', { namespace: OSLO, key: MARKER });
  const form = inTerminal(ngkv, ['agent', 'edit', OSLO]);
  await form.sees('❯ Name');
  form.type(ctrlU, ctrlS);
  await form.sees('Go ahead');
  form.type(enter);
  await form.sees(/❯ Name\n/);
  form.type('kept', ctrlS);
  await save(form);
  expect(await stored(server)).toEqual({ metadata_name: 'kept' });
});

test("someone else's change to an edited field is exit 6, and the edit is not lost", async ({
  ngkv,
  server,
}) => {
  const form = await openForm({ ngkv, server }, STORED, { cols: 250 });
  form.type(' b', down.repeat(3), ctrlU, ctrlS);
  await form.sees('Save to');
  await server.seed({ [OSLO]: { metadata_name: 'theirs' } });
  form.type(enter);
  expect(await form.exit()).toBe(6);
  expect(form.screen()).toContain(
    `ngkv agent set ${OSLO} '--name=oslo-1 b' && ngkv agent unset ${OSLO} --field price`,
  );
  expect(await stored(server)).toEqual({ ...STORED, metadata_name: 'theirs' });
});

test.for([
  ['a field', 'x', 'oslo-1x', ctrlC],
  ['a field', 'x', 'oslo-1x', ctrlD],
  ['the review', `x${ctrlS}`, 'Save to', ctrlC],
  ['the review', `x${ctrlS}`, 'Save to', ctrlD],
])(
  'leaving %s (%#) is exit 130, with the store and the terminal as they were',
  async ([, keys, shown, key], { ngkv, server }) => {
    await server.seed({ [OSLO]: STORED });
    const script =
      'was=$(stty -g); "$@" agent meta edit oslo-1; code=$?; [ "$was" = "$(stty -g)" ] && exit $code';
    const form = openTerminal(ngkv, ['sh', '-c', script, 'sh', ...NGKV]);
    await form.sees('Editing');
    form.type(keys);
    await form.sees(shown);
    form.type(key);
    expect(await form.exit()).toBe(130);
    expect(form.screen()).toMatch(
      /(^|\n)Cancelled; nothing was changed.($|\nhint: To save what you typed anyway: ngkv agent set)/,
    );
    expect(form.raw().lastIndexOf('\x1b[?25h')).toBeGreaterThan(
      form.raw().lastIndexOf('\x1b[?25l'),
    );
    expect(await stored(server)).toEqual(STORED);
  },
);

test.for(['x', '港'])(
  'draws cleanly in a small terminal, with a name of %s that wraps',
  async (char, { ngkv, server }) => {
    const form = await openForm({ ngkv, server }, STORED, {
      cols: 40,
      rows: 14,
      env: { NO_COLOR: '1' },
    });
    const above = form.screen().split('❯')[0];
    form.type(char.repeat(70), down.repeat(11), up.repeat(11), KEY.left.repeat(45), ctrlU, 'start');
    const screen = await form.sees(/Name +start[\s\S]*↑↓/);
    expect(screen.split('❯')[0]).toBe(above);
    expect(screen.match(/Name|Tags|↑↓/g)).toEqual(['Name', 'Tags', '↑↓']);
    form.type(ctrlS);
    await save(form);
    expect(form.raw()).not.toMatch(/\[3\dm/);
  },
);

test('without a terminal it points to agent set', async ({ ngkv }) => {
  expect(await ngkv('agent meta edit oslo-1')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('agent set'),
  });
});
