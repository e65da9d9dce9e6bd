import fc from 'fast-check';
import { DAY, expect, LIMA, MINUTE, OSLO, sandboxTest, startSandbox, TOKYO } from '../support';
import { hasAgents, isValidLimit, longerOf, NAMES, survivors, T0, TABLES } from './model';

const AGENTS = [OSLO, TOKYO, LIMA];
const maybe = (arbitrary, freq = 2) => fc.option(arbitrary, { nil: undefined, freq });

/**
 * On a grid of minutes and a millisecond to either side, so that ties and rows at a window's edge
 * are common.
 */
const pastTime = fc
  .tuple(fc.nat(8), fc.constantFrom(0, 0, 0, -1, 1))
  .map(([minute, ms]) => T0 + minute * MINUTE + ms);
const time = fc.oneof(
  { weight: 8, arbitrary: pastTime },
  fc.constant(null),
  fc.constant(Date.now() + DAY),
);
const window = fc.integer({ min: 1, max: 6 }).map((count) => count * MINUTE);
const invalid = fc.constantFrom(0, -1, 30, null, '', '60000', 60_000.5, true);
const limit = maybe(fc.oneof({ weight: 6, arbitrary: window }, invalid));
const perTable = (arbitrary) =>
  fc.record(Object.fromEntries(NAMES.map((name) => [name, arbitrary])));

const agent = fc.record({
  deleted: fc.boolean(),
  limits: maybe(perTable(limit), 4),
  rows: perTable(fc.array(time, { maxLength: 14, size: 'max' })),
});
const world = fc.record({
  agents: fc.tuple(agent, agent, agent),
  global: maybe(perTable(limit), 8),
  cap: maybe(fc.integer({ min: 1, max: 8 })),
  olderThan: fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, window),
  selected: maybe(fc.subarray(AGENTS, { minLength: 1 })),
  only: maybe(fc.subarray(NAMES, { minLength: 3 })),
});

const stored = (limits) =>
  Object.fromEntries(
    NAMES.flatMap((name) => (limits[name] === undefined ? [] : [[TABLES[name][0], limits[name]]])),
  );

sandboxTest('deletes every row outside its window or cap, and no other', async ({ ngkv }) => {
  const property = fc.asyncProperty(
    world,
    async ({ agents, global, cap, olderThan, selected, only }) => {
      const server = await startSandbox();
      const { monitoring } = server.sandbox;
      if (global) await server.seed({ global: stored(global) });
      const sets = [];
      for (const [i, { deleted, limits, rows }] of agents.entries()) {
        const uuid = AGENTS[i];
        if (limits) await server.seed({ [uuid]: stored(limits) });
        for (const name of NAMES.filter((each) => hasAgents(each) || i === 0)) {
          monitoring.addRows(name, uuid, rows[name]);
          const own = hasAgents(name) ? limits?.[name] : undefined;
          const applies = olderThan ?? longerOf(own, global?.[name]);
          const covered =
            (only ?? NAMES).includes(name) &&
            (!selected || (hasAgents(name) && selected.includes(uuid)));
          const kept = covered ? survivors(rows[name], applies, cap) : rows[name];
          const isInvalid = covered && applies !== undefined && !isValidLimit(applies);
          sets.push({ name, uuid, kept, gone: rows[name].length - kept.length, isInvalid });
        }
        monitoring.agents.set(uuid, deleted);
      }

      const flags = {
        '--max-records': cap,
        '--older-than': olderThan,
        '--agent': selected,
        '--only': only,
      };
      const words = Object.entries(flags).flatMap((flag) =>
        flag[1] ? flag.flat().map(String) : [],
      );
      const env = { NODEGET_URL: server.url, NODEGET_TOKEN: server.token };
      const { code, json } = await ngkv(['limits', 'purge', '--yes', '--json', ...words], { env });

      expect(code !== 0).toBe(sets.some(({ isInvalid }) => isInvalid));
      for (const { name, uuid, kept, gone } of sets) {
        expect(monitoring.times(name, uuid), `${name} of ${uuid}`).toEqual(kept);
        const reported = json.tables.find(
          (each) => each.name === name && (each.uuid ?? uuid) === uuid,
        );
        expect(reported?.deleted ?? 0).toBe(gone);
      }
    },
  );
  await fc.assert(property, { seed: 20_270_102, numRuns: 40, endOnFailure: true });
});

sandboxTest('pages through more rows than one query returns', async ({ ngkv }) => {
  const shape = fc.record({
    name: fc.constantFrom(...NAMES),
    perTime: fc.constantFrom(1, 7, 3000, 9999),
    cap: fc.constantFrom(9999, 10_000, 10_001, 20_000, 24_999, 25_000, 25_001),
    olderThan: maybe(fc.constantFrom(2 * MINUTE, 15_000 * MINUTE)),
  });
  const property = fc.asyncProperty(shape, async ({ name, perTime, cap, olderThan }) => {
    const { url, token, sandbox } = await startSandbox();
    const times = [
      ...Array.from({ length: 25_000 }, (_, i) => T0 - Math.floor(i / perTime) * MINUTE),
      null,
    ];
    sandbox.monitoring.addRows(name, OSLO, times);
    const command = `limits purge -y --only ${name} --max-records ${cap}${olderThan ? ` --older-than ${olderThan}` : ''}`;
    expect((await ngkv(command, { env: { NODEGET_URL: url, NODEGET_TOKEN: token } })).code).toBe(0);
    expect(sandbox.monitoring.times(name, OSLO).join()).toBe(
      survivors(times, olderThan, cap).join(),
    );
  });
  await fc.assert(property, { seed: 20_270_102, numRuns: 12, endOnFailure: true });
});
