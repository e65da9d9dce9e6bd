import { existsSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, expect, HOUR, test } from '../support';
import { age, entryPaths, folderOf, history, recordedKeys } from './disk';

const DEFAULTS = {
  language: 'auto',
  'history.max_records': 1000,
  'history.expiration_time': 90 * DAY,
  'history.max_bytes': 256 * 2 ** 20,
  'history.checking_time': HOUR,
};

async function writeKeys({ ngkv, server }, keys, value = '1') {
  await server.seed({ app: {} });
  for (const key of keys) await ngkv(`key set app ${key} ${value}`);
}

function leaveUntouchedFor(path, ms) {
  utimesSync(path, new Date(Date.now() - ms), new Date(Date.now() - ms));
}

test.for([
  ['history.max_records', '5', 5],
  ['history.max_records', '-1', -1],
  ['history.expiration_time', '30d', 30 * DAY],
  ['history.expiration_time', '500ms', 500],
  ['history.max_bytes', '1.5MiB', 1.5 * 2 ** 20],
  ['history.max_bytes', '64 kB', 64_000],
  ['history.checking_time', '0', 0],
])('config set %s %s', async ([name, text, value], { ngkv }) => {
  await ngkv(['config', 'set', name, text]);
  expect((await ngkv('config get --json')).json).toEqual({ ...DEFAULTS, [name]: value });
  await ngkv(`config unset ${name}`);
  expect((await ngkv(`config get ${name}`)).stdout).toBe(`${DEFAULTS[name]}\n`);
});

test.for([
  'history.max_records 0',
  'history.max_records 1.5',
  'history.max_records -2',
  'history.expiration_time 30',
  'history.expiration_time 6M',
  'history.max_bytes lots',
  'history.max_record 5',
])('config set %s is refused', async (words, { ngkv }) => {
  expect((await ngkv(`config set ${words}`)).code).toBe(2);
  expect(existsSync(ngkv.env.XDG_CONFIG_HOME)).toBe(false);
});

test('max_records drops the oldest', async ({ ngkv, server }) => {
  await ngkv('config set history.max_records 2');
  await writeKeys({ ngkv, server }, 'abc');
  expect([await recordedKeys(ngkv), entryPaths(ngkv).length]).toEqual([['c', 'b'], 2]);
});

test('runs in parallel may trim each other without complaint', async ({ ngkv, server }) => {
  await ngkv('config set history.max_records 3');
  await server.seed({ app: {} });
  const runs = await Promise.all([...'abcdef'].map((key) => ngkv(`key set app ${key} 1`)));
  expect(runs.filter(({ code, stderr }) => code !== 0 || stderr.includes('note:'))).toEqual([]);
  await writeKeys({ ngkv, server }, 'g');
  expect(entryPaths(ngkv)).toHaveLength(3);
});

test('max_bytes drops the oldest, but never the entry just made', async ({ ngkv, server }) => {
  await writeKeys({ ngkv, server }, 'a');
  await ngkv(`config set history.max_bytes ${statSync(entryPaths(ngkv)[0]).size * 2}`);
  await writeKeys({ ngkv, server }, 'bc');
  expect(await recordedKeys(ngkv)).toEqual(['c', 'b']);
  await writeKeys({ ngkv, server }, 'd', 'x'.repeat(5000));
  expect(await recordedKeys(ngkv)).toEqual(['d']);
});

test('an expired entry is never listed or undone, and is deleted at the next check', async ({
  ngkv,
  server,
}) => {
  await writeKeys({ ngkv, server }, 'ab');
  const [, expired] = await history(ngkv);
  for (const [i, path] of entryPaths(ngkv).entries()) age(path, [91, 89][i] * DAY);
  expect([await recordedKeys(ngkv), entryPaths(ngkv).length]).toEqual([['b'], 2]);
  expect((await ngkv(`undo ${expired.id} --yes`)).code).toBe(3);

  const draft = join(ngkv.home, ngkv.file('state/ngkv/history/left-by-a-killed-run.tmp', '{'));
  for (const path of [draft, join(folderOf(ngkv), 'last-check')]) leaveUntouchedFor(path, 2 * HOUR);
  await writeKeys({ ngkv, server }, 'c');
  expect([entryPaths(ngkv).length, existsSync(draft)]).toEqual([2, false]);
});

test.for([
  ['0', 0],
  ['-1', 1],
])(
  'with checking_time %s, %i expired entries stay on disk',
  async ([every, count], { ngkv, server }) => {
    await ngkv(`config set history.checking_time ${every}`);
    await writeKeys({ ngkv, server }, 'a');
    age(entryPaths(ngkv)[0], 91 * DAY);
    expect([await history(ngkv), entryPaths(ngkv).length]).toEqual([[], count]);
  },
);

test('-1 turns each limit off', async ({ ngkv, server }) => {
  for (const name of ['max_records', 'max_bytes', 'expiration_time'])
    await ngkv(`config set history.${name} -1`);
  await ngkv('config set history.checking_time 0');
  await writeKeys({ ngkv, server }, 'a');
  age(entryPaths(ngkv)[0], 900 * DAY);
  await writeKeys({ ngkv, server }, 'b');
  expect(await recordedKeys(ngkv)).toEqual(['b', 'a']);
});

test('a clock that was once ahead upsets neither the order nor later times', async ({
  ngkv,
  server,
}) => {
  await writeKeys({ ngkv, server }, 'a');
  age(entryPaths(ngkv)[0], -900 * DAY);
  await writeKeys({ ngkv, server }, 'b');
  expect(await recordedKeys(ngkv)).toEqual(['b', 'a']);
  expect(Date.parse((await history(ngkv))[0].time)).toBeLessThan(Date.now() + DAY);
});
