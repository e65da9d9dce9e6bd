import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import fc from 'fast-check';
import { parse } from 'yaml';
import { parseJson, sameValue, toJson } from '../../src/core/values/json';
import { expect, OSLO, test } from '../support';
import { nested, store } from './arbitrary';
import { manifest } from './support';

const RUNS = { seed: 20270102, numRuns: 3, endOnFailure: true };

/** The keys in which two stores differ. A server may change the last digit of a long decimal. */
function differences(a, b) {
  expect(Object.keys(a).sort()).toEqual(Object.keys(b).sort());
  return Object.keys(a).flatMap((name) => {
    const [left, right] = [a, b].map((each) => new Map(Object.entries(each[name])));
    return [...new Set([...left.keys(), ...right.keys()])]
      .filter((key) => !sameValue(left.get(key), right.get(key)))
      .map((key) => [name, key, left.get(key), right.get(key)]);
  });
}

test.for(['yaml', 'json'])(
  'a %s export is no drift, and restores the same data',
  async (format, { server, ngkv }) => {
    const file = `backup.${format}`;
    const restores = async (data) => {
      await server.wipe();
      await server.seed({ ...data, deep: { value: nested(126) } });
      const before = await server.dump();
      expect(await ngkv(`export --secrets --state -o ${file} --yes`)).toMatchObject({ code: 0 });
      expect(await ngkv(`diff ${file} --prune`)).toMatchObject({ code: 0, stdout: '' });
      await server.wipe();
      const all = '--only * --only global/inited';
      expect(await ngkv(`apply ${file} ${all} --no-validate --yes`)).toMatchObject({ code: 0 });
      expect(differences(before, await server.dump())).toEqual([]);
    };
    await fc.assert(fc.asyncProperty(store, restores), RUNS);
  },
);

test('an export means the same to YAML 1.1 and 1.2 as in JSON, and fits the schema', async ({
  server,
  ngkv,
}) => {
  const fits = new Ajv({ strict: false }).compile((await ngkv('schema')).json);
  const agrees = async (data) => {
    await server.wipe();
    await server.seed(data);
    await Promise.all([
      ngkv('export --secrets --state -o a.yaml'),
      ngkv('export --secrets --state -o a.json'),
    ]);
    const [yaml, json] = ['a.yaml', 'a.json'].map((name) =>
      readFileSync(join(ngkv.home, name), 'utf8'),
    );
    for (const version of ['1.1', '1.2']) {
      const read = parse(yaml, { version, intAsBigInt: true });
      for (const section of ['namespaces', 'verbatim'])
        expect(differences(read[section], parseJson(json)[section])).toEqual([]);
    }
    fits(JSON.parse(json));
    expect(fits.errors).toBeNull();
  };
  await fc.assert(fc.asyncProperty(store, agrees), RUNS);
});

test.for(['yaml', 'json'])(
  'values of megabytes survive a %s export',
  async (format, { server, ngkv }) => {
    const data = {
      files: {
        base64: 'QUJD'.repeat(2e6),
        page: [`$&"\\\x7f\u2028\uffff${'<p>东\n'.repeat(8e5)}`],
      },
    };
    for (const [key, value] of Object.entries(data.files))
      await server.seed({ files: { [key]: value } });
    expect(await ngkv(`export -o big.${format}`)).toMatchObject({ code: 0 });
    await server.wipe();
    expect(
      await ngkv(`apply big.${format} --no-history --json`, { stdio: 'ignore' }),
    ).toMatchObject({ code: 0 });
    expect(sameValue(await server.dump(), data)).toBe(true);
  },
);

test('a member named __proto__ survives beside a 64-bit integer', async ({ ngkv }) => {
  const value = '{"__proto__":{"a":1},"n":18446744073709551615}';
  await ngkv('apply -', {
    stdin: `{"version":1,"namespaces":{"__proto__":{"__proto__":${value}}}}`,
  });
  expect((await ngkv('export --json')).stdout.replace(/\s/g, '')).toContain(
    `{"__proto__":{"__proto__":${value}}}`,
  );
});

test.for(['yaml', 'json'])(
  '1000.0 stays apart from 1000 in %s',
  async (format, { server, ngkv }) => {
    const app = parseJson('{"a":1000.0,"b":1000,"c":{"d":[0.0,1e3,"1.0",1e21]}}');
    await server.seed({ app, [OSLO]: { metadata_price: app.a } });
    const { stdout: stdin } = await ngkv(`export --format ${format}`);
    expect(await ngkv('diff -', { stdin })).toMatchObject({ code: 0, stdout: '' });
    await server.wipe();
    await ngkv('apply -', { stdin });
    expect(toJson(await server.dump())).toBe(
      `{"${OSLO}":{"metadata_price":1000},"app":{"a":1000.0,"b":1000,"c":{"d":[0.0,1000.0,"1.0",1e+21]}}}`,
    );
  },
);

test('text with tabs is exported as a block', async ({ server, ngkv }) => {
  await server.seed({ app: { lead: '\ta\nb', line: 'a\tb', make: 'all:\n\techo\n' } });
  expect((await ngkv('export')).stdout).toBe(
    manifest(
      'app:',
      '  lead: |2-',
      '    \ta',
      '    b',
      '  line: "a\\tb"',
      '  make: |',
      '    all:',
      '    \techo',
    ),
  );
});

test('keys beside the one named "" are not taken to hold null', async ({ server, ngkv }) => {
  await ngkv('apply -', { stdin: manifest('app: {"": 1, a: null, b: 2}') });
  expect(await server.dump()).toEqual({ app: { '': 1, a: null, b: 2 } });
});
