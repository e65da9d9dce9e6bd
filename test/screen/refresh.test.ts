import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { expect, kvLimit, OSLO, sandboxTest, uuidNumber } from '../support';
import { inTerminal } from '../support/terminal';
import { openScreen, SMALL } from './fleet';

/** Stands before a server, counts the agents that are read, and can fail or hold every request. */
async function gateTo(server) {
  const gate = { url: '', state: 'open', reads: 0, statements: 0, onRequest() {} };
  const listener = createServer(async (request, response) => {
    const body = await text(request);
    gate.reads += body.match(/metadata_\*/g)?.length ?? 0;
    gate.statements += body.match(/exec_sql/g)?.length ?? 0;
    const { state } = gate;
    if (state === 'failing') response.destroy();
    if (state === 'open')
      response
        .setHeader('content-type', 'application/json')
        .end(JSON.stringify(await server.post(JSON.parse(body))));
    gate.onRequest();
  });
  await new Promise((settle) => listener.listen(0, '127.0.0.1', settle));
  onTestFinished(() => listener.close().closeAllConnections());
  gate.url = `http://127.0.0.1:${listener.address().port}`;
  return gate;
}

const until = (gate, holds) =>
  new Promise((settle) => {
    gate.onRequest = () => holds() && settle();
    gate.onRequest();
  });

sandboxTest(
  'when the server is away it says how old the list is, and recovers',
  async ({ ngkv, server }) => {
    const gate = await gateTo(server);
    const ui = await openScreen({ ngkv, server }, 'ui', { env: { NODEGET_URL: gate.url } });
    gate.state = 'failing';
    await ui.sees(/the list is \d+ s old[\s\S]*oslo-1[\s\S]*Trying again/);
    await server.seed({ [OSLO]: { metadata_name: 'oslo-2' } });
    gate.state = 'open';
    expect(await ui.sees('oslo-2')).not.toMatch(/s old|Trying again/);
  },
);

sandboxTest(
  'a server that never answers delays neither a key nor leaving',
  async ({ ngkv, server }) => {
    const gate = await gateTo(server);
    const ui = await openScreen({ ngkv, server }, 'ui --timeout 10m', {
      env: { NODEGET_URL: gate.url },
    });
    gate.state = 'holding';
    await new Promise((settle) => Object.assign(gate, { onRequest: settle }));
    ui.type('jr');
    await ui.sees(/❯ +oslo-1[\s\S]*Reading…/);
    ui.type('\x03');
    expect(await ui.exit()).toBe(130);
    expect((await ngkv('agent set oslo-1 --price 1')).code).toBe(0);
  },
);

const LARGE = Object.fromEntries(
  Array.from({ length: 400 }, (_, i) => [
    uuidNumber(i),
    { metadata_name: `vps-${i}`, metadata_price: 1 },
  ]),
);

sandboxTest(
  'of a large fleet, a refresh reads what SQL says has changed, and few others',
  async ({ ngkv, server }) => {
    await server.seed(LARGE);
    const gate = await gateTo(server);
    const ui = inTerminal(ngkv, 'ui', { ...SMALL, env: { NODEGET_URL: gate.url } });
    await ui.sees('$400.00 a month');
    await until(gate, () => gate.statements > 0);
    await server.seed({ [uuidNumber(399)]: { metadata_price: 101 } });
    await ui.sees('$500.00 a month');
    expect(gate.reads - 400).toBeLessThan(100);
  },
);

sandboxTest('without SQL, it reads a large fleet a part at a time', async ({ ngkv, server }) => {
  await server.seed(LARGE);
  const gate = await gateTo(server);
  const token = await server.tokenWith([kvLimit('*', { read: '*' }, 'list_all_namespace')]);
  const ui = inTerminal(ngkv, 'ui', { ...SMALL, env: { ...token, NODEGET_URL: gate.url } });
  await ui.sees('$400.00 a month');
  await server.seed({ [uuidNumber(399)]: { metadata_price: 101 } });
  await ui.sees('$500.00 a month');
  expect(gate.statements).toBe(1);
});
