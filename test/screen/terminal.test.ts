import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support';
import { IS_EXECUTABLE, NGKV, NGKV_IN_SHELL } from '../support/cli';
import { KEY, openTerminal } from '../support/terminal';
import { agree, FLEET, SMALL } from './fleet';

/** Runs the screen, notes its process ID, and says whether the terminal's settings were restored. */
const SCRIPT = `echo before; was=$(stty -g); sh -c 'echo $$ >pid; exec "$@"' sh "$@" ui; code=$?
[ "$was" = "$(stty -g)" ] && echo restored; exit $code`;

function expectAsFound({ terminal, raw }) {
  expect(terminal.buffer.active.type).toBe('normal');
  expect(terminal.modes).toMatchObject({ bracketedPasteMode: false, wraparoundMode: true });
  expect(raw().lastIndexOf('[?25h')).toBeGreaterThan(raw().lastIndexOf('[?25l'));
}

test.for([
  ['q', 0, 'q'],
  ['Ctrl-C', 130, KEY.ctrlC],
  ['Ctrl-C in the form', 130, `${KEY.enter}x`, 'lima-1x'],
  ['Ctrl-C at a question', 130, 'h', 'y yes'],
  ['SIGTERM', 143],
  ['SIGINT', 130],
])(
  'after %s, the terminal is as it was, and the changes are listed',
  async ([name, code, keys, shown], { ngkv, server }) => {
    await server.seed(FLEET);
    const ui = openTerminal(ngkv, ['sh', '-c', SCRIPT, 'sh', ...NGKV], SMALL);
    await ui.sees('? help');
    ui.type('r');
    await agree(ui);
    const after = await server.dump();
    if (keys) ui.type(keys);
    else process.kill(Number(readFileSync(join(ngkv.home, 'pid'), 'utf8')), name);
    if (shown) await ui.sees(shown).then(() => ui.type(KEY.ctrlC));
    expect(await ui.exit()).toBe(code);
    expect(ui.screen()).toMatch(
      /^before\nMade 1 change.*\nID +CHANGE\n(\w+) +Renew lima-1\n.*ngkv undo \1\nrestored$/,
    );
    expectAsFound(ui);
    expect(await server.dump()).toEqual(after);
  },
);

test.skipIf(IS_EXECUTABLE)(
  'after a crash, the terminal is as it was, and shows the error',
  async ({ ngkv, server }) => {
    const crash = ngkv.file(
      'crash.js',
      "process.on('SIGUSR2', () => { throw new Error('broken'); });",
    );
    await server.seed(FLEET);
    const env = { NODE_OPTIONS: `--require ./${crash}` };
    const ui = openTerminal(ngkv, ['sh', '-c', SCRIPT, 'sh', ...NGKV], { ...SMALL, env });
    await ui.sees('? help');
    process.kill(Number(readFileSync(join(ngkv.home, 'pid'), 'utf8')), 'SIGUSR2');
    await ui.exit();
    expect(ui.screen()).toMatch(/^before[\s\S]*Error: broken[\s\S]*restored$/);
    expectAsFound(ui);
  },
);

test('Ctrl-Z gives the terminal to the shell, and fg brings the screen back', async ({
  ngkv,
  server,
}) => {
  await server.seed(FLEET);
  const ui = openTerminal(ngkv, ['bash', '--norc', '--noediting', '-i'], SMALL);
  ui.type(`${NGKV_IN_SHELL} ui\r`);
  await ui.sees('? help');
  ui.type('j\x1a');
  await ui.sees('Stopped');
  expectAsFound(ui);
  ui.resize(160, 30);
  ui.type('fg\r');
  await ui.sees(/❯ +oslo-1.*│/);
  ui.type('j');
  await ui.sees(/❯ +tokyo-1/);
});

test('with no terminal it exits 2, and points to agent list', async ({ ngkv }) => {
  const { code, stdout, stderr } = await ngkv('ui');
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toContain('ngkv agent list');
});
