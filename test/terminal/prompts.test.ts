import { expect, proxyTo, sandboxTest, test } from '../support';
import { inTerminal, KEY } from '../support/terminal';

const STORE = { app: { a: 1 } };

function gate() {
  const made = {};
  made.opened = new Promise((open) => Object.assign(made, { open }));
  return made;
}

test.for([
  [`y${KEY.enter}`, 0, {}],
  [`n${KEY.enter}`, 130, STORE],
  [KEY.enter, 130, STORE],
  [`y${KEY.ctrlC}`, 130, STORE],
  [`y${KEY.ctrlD}`, 130, STORE],
  [`y${KEY.enter}${KEY.ctrlC}`, 130, STORE],
])('a confirmation answered with %j is exit %i', async ([keys, code, after], { ngkv, server }) => {
  await server.seed(STORE);
  const terminal = inTerminal(ngkv, 'ns delete app');
  await terminal.sees(`Go ahead on ${server.url}`);
  terminal.type(keys);
  expect(await terminal.exit()).toBe(code);
  expect(await server.dump()).toEqual(after);
});

test('a yes that was typed before the question does not answer it', async ({ ngkv, server }) => {
  await server.seed(STORE);
  const { opened, open } = gate();
  const terminal = inTerminal(
    ngkv,
    'ns delete app',
    await proxyTo(server, ({ forward }) => opened.then(() => forward())),
  );
  terminal.type('yes', KEY.enter);
  await terminal.sees('yes');
  open();
  await terminal.sees('(y/N)');
  terminal.type(KEY.enter);
  expect(await terminal.exit()).toBe(130);
  expect(await server.dump()).toEqual(STORE);
});

test('a change made while the question stands is exit 6', async ({ ngkv, server }) => {
  await server.seed(STORE);
  const terminal = inTerminal(ngkv, 'ns delete app');
  await terminal.sees('Go ahead');
  await server.seed({ app: { b: 2 } });
  terminal.type('y', KEY.enter);
  expect(await terminal.exit()).toBe(6);
  expect(await server.dump()).toEqual({ app: { a: 1, b: 2 } });
});

test('context add asks for the token, and never shows it', async ({ ngkv, server }) => {
  const env = { NODEGET_URL: undefined, NODEGET_TOKEN: undefined };
  const terminal = inTerminal(ngkv, ['context', 'add', 'lab', '--url', server.url], { env });
  await terminal.sees('Token');
  terminal.type(server.token, KEY.enter);
  expect(await terminal.exit()).toBe(0);
  expect(terminal.raw()).not.toContain(server.token.slice(-8));
  expect((await ngkv('ns list', { env })).code).toBe(0);
});

test('Ctrl-C at the token prompt saves nothing', async ({ ngkv, server }) => {
  const terminal = inTerminal(ngkv, ['context', 'add', 'lab', '--url', server.url]);
  await terminal.sees('Token');
  terminal.type('abc', KEY.ctrlC);
  expect(await terminal.exit()).toBe(130);
  expect((await ngkv('context list --json')).json).toEqual([]);
});

sandboxTest(
  'sandbox --demo shows the fleet, and opens a shell that outlives Ctrl-C',
  async ({ ngkv }) => {
    const terminal = inTerminal(ngkv, 'sandbox --demo', { env: { SHELL: 'sh', PS1: 'ready> ' } });
    await terminal.sees(/香港-中转[\s\S]*ready>$/);
    terminal.type(KEY.ctrlC);
    await terminal.sees(/ready>[\s\S]*ready>$/);
    terminal.type('ngkv key get frontend_nodeget title; exit 9', KEY.enter);
    await terminal.sees('Fleet status');
    expect(await terminal.exit()).toBe(9);
  },
);

test('a long write shows its progress, and clears it', async ({ ngkv, server }) => {
  await server.seed(STORE);
  const { opened, open } = gate();
  const proxy = await proxyTo(server, async ({ calls, forward }) => {
    if (calls.some(({ method }) => method === 'kv_set_value')) await opened;
    return forward();
  });
  const terminal = inTerminal(ngkv, 'key set app a 2', proxy);
  await terminal.sees(/░ 0\/1$/);
  open();
  expect(await terminal.exit()).toBe(0);
  expect(terminal.screen()).toMatch(/^[^░]*\nApplied 1 change/);
});
