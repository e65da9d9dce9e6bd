import fc from 'fast-check';
import { test as pure } from 'vitest';
import { addMonths, expiryTime, formatDay, readDate } from '../src/core/conventions/dates';
import { durationInWords, readDuration, shortDuration } from '../src/core/conventions/durations';
import { inferableText, inferValue } from '../src/core/conventions/free-values';
import { REGION_CODES } from '../src/core/conventions/regions';
import { parseJson, sameValue, toJson } from '../src/core/values/json';
import { escapeControls, matchesGlob } from '../src/core/values/text';
import { DAY, expect, HOUR, MINUTE, test, uuidNumber } from './support';

const SEEDED = { seed: 20270102, numRuns: 500 };
const holds = (...parts) => fc.assert(fc.property(...parts), SEEDED);

const days = fc.integer({ min: 1500, max: 60_000 }).map((day) => day * DAY);
const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      fc.constantFrom(null, true, false, '007', '1.10', 'null', '[x', ' {', '"a"'),
      fc.string({ unit: 'binary' }),
      fc.double({ noNaN: true, min: -1e308, max: 1e308 }),
      fc.bigInt(-(2n ** 63n), 2n ** 64n - 1n),
    ),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(fc.oneof(fc.string(), fc.constant('__proto__')), tie('value'), { maxKeys: 4 }),
  ),
}));

pure('a duration reads back from both of its spellings', () => {
  holds(fc.maxSafeNat(), (ms) => {
    expect(readDuration(shortDuration(ms))).toBe(ms);
    expect(readDuration(durationInWords(ms).replaceAll(',', ''))).toBe(ms);
  });
});

pure('a duration is the sum of its parts, in any spacing', () => {
  const units = Object.entries({
    ms: 1,
    s: 1000,
    m: MINUTE,
    min: MINUTE,
    H: HOUR,
    hours: HOUR,
    D: DAY,
    w: 7 * DAY,
    y: 365 * DAY,
  });
  holds(
    fc.array(fc.tuple(fc.nat(999), fc.constantFrom(...units)), { minLength: 1, maxLength: 4 }),
    fc.constantFrom('', ' '),
    (parts, gap) => {
      const text = parts.map(([count, [unit]]) => count + gap + unit).join(gap);
      expect(readDuration(text)).toBe(
        parts.reduce((sum, [count, [, size]]) => sum + count * size, 0),
      );
    },
  );
});

pure('a date means one day however it is written, or is called ambiguous', () => {
  holds(days, (time) => {
    const [year, month, day] = formatDay(time).split('-').map(Number);
    for (const text of [formatDay(time), `${year}/${month}/${day}`, `${year}年${month}月${day}日`])
      expect(expiryTime(readDate(text))).toBe(time);
    for (const text of [`${day}/${month}/${year}`, `${month}/${day}/${year}`]) {
      if (day > 12 || day === month) expect(expiryTime(readDate(text))).toBe(time);
      else expect(() => readDate(text)).toThrow('ambiguous');
    }
  });
});

pure('adding months keeps the day, or takes the last one that the month has', () => {
  holds(days, fc.integer({ min: 1, max: 60 }), (time, months) => {
    const [from, to] = [new Date(time), new Date(addMonths(time, months))];
    const isLastDay = new Date(to.getTime() + DAY).getUTCDate() === 1;
    expect(
      (to.getUTCFullYear() - from.getUTCFullYear()) * 12 + to.getUTCMonth() - from.getUTCMonth(),
    ).toBe(months);
    expect(
      to.getUTCDate() === from.getUTCDate() || (isLastDay && to.getUTCDate() < from.getUTCDate()),
    ).toBe(true);
  });
});

pure('any value survives being written as JSON, and as an argument', () => {
  holds(values, (value) => {
    expect(sameValue(parseJson(toJson(value)), value)).toBe(true);
    expect(sameValue(inferValue(inferableText(value)), value)).toBe(true);
  });
});

pure('a glob agrees with the regular expression that it stands for', () => {
  const word = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
  holds(
    word('ab*'),
    word('ab'),
    (pattern, text) =>
      matchesGlob(pattern, text) === new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(text),
  );
});

pure('escaped text holds no control character', () => {
  holds(
    fc.string({ unit: 'binary-ascii' }),
    (text) => !/\p{Cc}/u.test(escapeControls(`${text}\x9b`)),
  );
});

pure('there are 249 regions', () => {
  expect(REGION_CODES).toHaveLength(249);
});

test('a selection is the agents for which every part holds', async ({ ngkv, server }) => {
  const [tags, regions] = [
    ['prod', 'edge', 'db'],
    ['JP', 'NO', ''],
  ];
  const agent = fc.record({
    name: fc.constantFrom('web-1', 'web-2', 'db-1', ''),
    tags: fc.subarray(tags),
    region: fc.constantFrom(...regions),
    days: fc.constantFrom(-9, 5, 40),
  });
  const agents = fc.sample(agent, { ...SEEDED, numRuns: 40 });
  const stored = ({ name, tags, region, days }) => ({
    metadata_name: name,
    metadata_tags: tags,
    metadata_region: region,
    metadata_expire_time: Date.now() + days * DAY,
  });
  await server.seed(Object.fromEntries(agents.map((each, n) => [uuidNumber(n), stored(each)])));

  const part = fc.oneof(
    fc
      .constantFrom(...tags)
      .map((tag) => [['--where', `tag=${tag}`], (each) => each.tags.includes(tag)]),
    fc
      .constantFrom(...tags)
      .map((tag) => [['--where', `tag!=${tag}`], (each) => !each.tags.includes(tag)]),
    fc
      .constantFrom(...regions)
      .map((region) => [
        ['--where', `region=${region.toLowerCase()}`],
        (each) => each.region === region,
      ]),
    fc
      .constantFrom('web', 'db')
      .map((start) => [['--where', `name=${start}-*`], (each) => each.name.startsWith(start)]),
    fc.constant([['--due', '2w'], (each) => each.days <= 14]),
  );
  const selection = fc.asyncProperty(
    fc.array(part, { minLength: 1, maxLength: 3 }),
    async (parts) => {
      const { stdout } = await ngkv(['agent', 'list', '-q', ...parts.flatMap(([words]) => words)]);
      const expected = agents.flatMap((each, n) =>
        parts.every(([, holdsFor]) => holdsFor(each)) ? uuidNumber(n) : [],
      );
      expect(stdout.split('\n').filter(Boolean).sort()).toEqual(expected);
    },
  );
  await fc.assert(selection, { ...SEEDED, numRuns: 25 });
});
