import fc from 'fast-check';
import { test as plainTest } from 'vitest';
import { placed } from '../../src/features/fleet/order';
import { expect, kvLimit, test, uuidNumber } from '../support';
import { inTerminal, KEY } from '../support/terminal';

/** Agents named a, b, c and so on, with these orders. */
const ordered = (orders) =>
  Object.fromEntries(
    orders.map((order, i) => [
      uuidNumber(i + 1),
      { metadata_name: 'abcdefgh'[i], ...(order !== undefined && { metadata_order: order }) },
    ]),
  );
const _ = undefined;

test.for([
  [[1, 2, 3], 'c --first', [1, 2, 0], 'cab'],
  [[1, 2, 3], 'a --last', [4, 2, 3], 'bca'],
  [[1, 2, 3], 'c --before b', [1, 2, 1.5], 'acb'],
  [[10, 20, 30], 'a --after b', [25, 20, 30], 'bac'],
  [[1, 2, 3], 'b --after a', [1, 2, 3], 'abc'],
  [[1, 1, 3], 'b --after a', [1, 2, 3], 'abc'],
  [[_, _, _], 'c --first', [_, _, -1], 'cab'],
  [[_, _, _, _, _], 'e --after a -y', [-2, _, _, _, -1], 'aebcd'],
  [[_, _, _, _, _], 'a --before e -y', [1, _, _, _, 2], 'bcdae'],
  [['x', 1, 2], 'a --first', [0, 1, 2], 'abc'],
  [[_], 'a --last', [_], 'a'],
])('among %j, move %s', async ([before, words, after, names], { ngkv, server }) => {
  await server.seed(ordered(before));
  expect((await ngkv(`agent move ${words}`)).code).toBe(0);
  expect(await server.dump()).toEqual(ordered(after));
  expect((await ngkv('agent list --columns name')).stdout.replaceAll('\n', '')).toBe(names);
});

test('a move that is unclear, unconfirmed or blind changes nothing', async ({ ngkv, server }) => {
  const store = ordered([0, 0, 0, 0]);
  await server.seed(store);
  const cases = {
    a: 2,
    'a --first --last': 2,
    'a --after a': 2,
    'a --after z': 3,
    'a --after b': 6,
  };
  for (const [words, code] of Object.entries(cases))
    expect((await ngkv(`agent move ${words}`)).code, words).toBe(code);
  const env = await server.tokenWith([
    kvLimit('*', { read: 'metadata_name' }, { write: '*' }, 'list_all_namespace'),
  ]);
  expect((await ngkv('agent move a --last', { env })).code).toBe(4);
  expect(await server.dump()).toEqual(store);
  await server.seed(ordered([0, '7']));
  expect(await ngkv('agent move a --last')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('the order of b is not a number'),
  });
});

test('a move stops if a neighbour was moved while it asked', async ({ ngkv, server }) => {
  await server.seed(ordered([0, 0, 0, 0, 0]));
  const terminal = inTerminal(ngkv, 'agent move e --after a');
  await terminal.sees('Go ahead');
  await server.seed(ordered([0, -1]));
  terminal.type('y', KEY.enter);
  expect(await terminal.exit()).toBe(6);
  expect(await server.dump()).toEqual(ordered([0, -1, 0, 0, 0]));
});

plainTest('no other numbers would need fewer changes', () => {
  const order = fc.integer({ min: -2, max: 2 });
  const property = fc.property(fc.array(order), order, fc.nat(), (others, own, at) => {
    others.sort((a, b) => a - b);
    const index = at % (others.length + 1);
    const [below, above] = [others.slice(0, index), others.slice(index)];
    const before = [...below, own, ...above];
    const after = placed(below, own, above);
    expect(after).toEqual(after.toSorted((a, b) => a - b));
    expect(after.filter((value) => value === after[index])).toHaveLength(1);

    const changesAt = (value) =>
      Number(value !== own) +
      below.filter((each) => each >= value).length +
      above.filter((each) => each <= value).length;
    const fewest = Math.min(...[own, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5].map(changesAt));
    expect(after.filter((value, i) => value !== before[i])).toHaveLength(fewest);
  });
  fc.assert(property, { seed: 12, numRuns: 1000 });
});

plainTest('a gap that is used up is opened again', () => {
  let orders = [1, 2, 3];
  for (let moves = 0; moves < 200; moves++) {
    orders = placed(orders.slice(0, 1), 99, orders.slice(1));
    expect(orders).toEqual([...new Set(orders)].sort((a, b) => a - b));
  }
  expect(orders).toHaveLength(203);
});
