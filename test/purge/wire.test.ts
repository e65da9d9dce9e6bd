import { expect, MINUTE, OSLO, proxyTo, sandboxTest, TOKYO, uuidNumber } from '../support';
import { counts, fill, hasAgents, minutes, NAMES, T0, TABLES } from './model';

const isDelete = ({ method }) => method.includes('delete');
const PURGE = 'limits purge --older-than 2m --yes --json';

sandboxTest(
  'every delete has its agent and its time bound, and nothing else',
  async ({ ngkv, server }) => {
    fill(server, [OSLO, TOKYO], minutes(0, 5, 9));
    const { env, requests } = await proxyTo(server);
    await ngkv(`${PURGE} --max-records 2`, { env });
    const expected = Object.entries(TABLES).flatMap(([name, [, method, field]]) => {
      const bound = { [`${field}_to`]: T0 + 7 * MINUTE - 1 };
      return hasAgents(name)
        ? [OSLO, TOKYO].map((uuid) => [
            method,
            { token: server.token, conditions: [{ uuid }, bound] },
          ])
        : [[method, { token: server.token, query: { condition: [bound] } }]];
    });
    const deletes = requests.flat().filter(isDelete);
    const sorted = (calls) => calls.map((call) => JSON.stringify(call)).sort();
    expect(sorted(deletes.map(({ method, params }) => [method, params]))).toEqual(sorted(expected));
  },
);

sandboxTest(
  'no query asks for more than 10,000 rows, or for rows with no time',
  async ({ ngkv, server }) => {
    fill(server, [OSLO], minutes(0, 1));
    const { env, requests } = await proxyTo(server);
    await ngkv('limits purge --max-records 9000000000 --yes', { env });
    const queries = requests
      .flat()
      .filter(({ method }) => /query/.test(method) && !/_last_/.test(method));
    // The static table is asked once more, for the row that is current.
    expect(queries).toHaveLength(7);
    for (const { method, params } of queries) {
      const { condition } = Object.values(params).find((each) => each.condition);
      const time = TABLES[NAMES.find((name) => method.startsWith(name)) ?? 'static'][2];
      const { limit, [`${time}_from`]: from } = Object.assign({}, ...condition);
      expect([limit <= 10_000, from]).toEqual([true, 0]);
    }
  },
);

sandboxTest.for(['', ' --max-records 1'])(
  'requests are shared by the agents%s',
  async (cap, { ngkv, server }) => {
    const uuids = Array.from({ length: 200 }, (_, i) => uuidNumber(i));
    fill(server, uuids, minutes(0, 9));
    const { env, requests } = await proxyTo(server);
    await ngkv(PURGE + cap, { env });
    expect(counts(server)).toEqual([200, 200, 200, 200, 1, 1]);
    // The first batches of deletes are small, until the server has shown how fast it is.
    expect(requests.length).toBeLessThanOrEqual(15);
  },
);

sandboxTest('asks for fewer rows when a reply would be too large', async ({ ngkv, server }) => {
  fill(server, [OSLO], minutes(...Array(100).keys()));
  const { env } = await proxyTo(server, ({ calls: [{ id, params }], forward }) =>
    params.task_data_query?.condition.some(({ limit }) => limit > 30)
      ? JSON.stringify({
          jsonrpc: '2.0',
          id,
          error: { code: -32008, message: 'Response is too big' },
        })
      : forward(),
  );
  expect((await ngkv('limits purge --only task --max-records 70 --yes', { env })).code).toBe(0);
  expect(server.sandbox.monitoring.times('task', OSLO)).toEqual(
    minutes(...Array(100).keys()).slice(30),
  );
});

sandboxTest(
  'deletes whose reply is lost are reported as unknown, and not sent again',
  async ({ ngkv, server }) => {
    fill(server, [OSLO], minutes(0, 9));
    const { env, requests } = await proxyTo(server, async ({ calls, forward, response }) => {
      const reply = await forward();
      return calls.some(isDelete) ? void response.destroy() : reply;
    });
    const { code, json } = await ngkv(PURGE, { env });
    expect([code, requests.flat().filter(isDelete).length]).toEqual([7, 6]);
    expect(json.tables).toMatchObject(
      NAMES.map((name) => ({ name, deleted: null, status: 'unknown' })),
    );
  },
);
