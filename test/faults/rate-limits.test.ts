import { processSurroundings } from '../../src/core/surroundings';
import { parseEndpoint } from '../../src/server/endpoint';
import { Rpc } from '../../src/server/rpc';
import { DAY, expect, OSLO, proxyTo, sandboxTest, test } from '../support';
import { answerWith, bulkWrite, expectError, loseReply, onWrites } from './support';

const NGINX_503 = `<html>\r
<head><title>503 Service Temporarily Unavailable</title></head>\r
<body>\r
<center><h1>503 Service Temporarily Unavailable</h1></center>\r
<hr><center>nginx/1.22.1</center>\r
</body>\r
</html>\r\n`;

/**
 * As nginx's `limit_req` with no burst: a request too soon after the last that passed is refused.
 */
function limitedTo(server, gap, refusal) {
  let last = -Infinity;
  return proxyTo(server, (each) => {
    if (performance.now() - last < gap) return refusal(each);
    last = performance.now();
    return each.forward();
  });
}

test.for([
  ["nginx's 503", answerWith(503, NGINX_503)],
  ['429', answerWith(429)],
])('a long write slows down for a rate limit that says %s', async ([, no], { server, ngkv }) => {
  const work = await bulkWrite(server, ngkv, 3000);
  const run = await work.through(await limitedTo(server, 250, no));
  expect([run.code, new Set(run.statuses)]).toEqual([0, new Set(['applied'])]);
});

test('a long write that makes no progress ends, and nothing is in doubt', async ({
  server,
  ngkv,
}) => {
  const work = await bulkWrite(server, ngkv, 3000);
  const proxy = await onWrites(server, answerWith(503, NGINX_503));
  const run = await work.through(proxy);
  expectError(run, server, 5, /too busy/, /rate limit/);
  expect(new Set(run.statuses)).toEqual(new Set(['failed', 'skipped']));
  expect(proxy.writes.length).toBeLessThanOrEqual(7);
});

sandboxTest('a purge gets past a rate limit', async ({ server, ngkv }) => {
  server.sandbox.monitoring.addRows('dynamic', OSLO, [DAY, 100 * DAY]);
  const proxy = await limitedTo(server, 250, answerWith(503, NGINX_503));
  expect((await ngkv('limits purge --only dynamic --older-than 7d --yes', proxy)).code).toBe(0);
  expect(server.sandbox.monitoring.times('dynamic', OSLO)).toEqual([100 * DAY]);
});

test.for([
  ['a hang-up', loseReply],
  ['HTTP 503', answerWith(503)],
  ['a reply too large', () => '{"id":null,"error":{"code":-32011,"message":"big"}}'],
])('a large batch sent once is not split or repeated after %s', async ([, fault], { server }) => {
  const proxy = await proxyTo(server, fault);
  const { token } = server;
  const endpoint = parseEndpoint(proxy.url);
  const rpc = new Rpc({ endpoint, token, timeout: 60_000, surroundings: processSurroundings() });
  const call = { method: 'kv_get_value', params: { token, namespace: 'a', key: 'k'.repeat(9000) } };
  const { outcomes, failure } = await rpc.send([call, call], { once: true });
  expect([proxy.requests.length, failure.code]).toEqual([1, 'server']);
  expect(outcomes.map(({ mayHaveRun }) => mayHaveRun)).toEqual([true, true]);
});

test('a lost reply under a rate limit is looked into, and the write goes on', async ({
  server,
  ngkv,
}) => {
  const work = await bulkWrite(server, ngkv, 600);
  const faults = { 1: answerWith(429), 4: loseReply };
  const proxy = await onWrites(server, (each) => (faults[each.n] ?? (() => each.forward()))(each));
  expect((await work.through(proxy)).code).toBe(0);
});
