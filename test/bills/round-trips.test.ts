import { expect, sandboxTest, wavesTo } from '../support';
import { fleetOf } from './support';

sandboxTest.for([
  ['agent cost --in CNY --by tag', 2],
  ['agent export -o due.ics', 2],
  ['agent renew --all -y', 3],
])('%s takes %i round trips', async ([command, trips], { ngkv, server }) => {
  await server.seed(fleetOf(Array.from({ length: 40 }, () => ['a', 1, '¥', 30, '2031-01-31'])));
  const { url, waves } = await wavesTo(server);
  expect((await ngkv(command, { env: { NODEGET_URL: url } })).code).toBe(0);
  expect(waves()).toBe(trips);
});
