import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { type Bench, type Case, change, ngkv } from '../bench';
import { agents, largeValues, manyKeys, SETTINGS, type Store, uuidOf, writesOf } from '../data';
import { growth } from '../growth';
import { count } from '../report';
import { send } from '../rpc';
import { NGKV } from '../stopwatch';
import { watch } from './commands';

const DRIFT = 8;

/** The export as it comes back from a spreadsheet, with every price raised. */
function raisePrices(bench: Bench): void {
  const sheet = readFileSync(join(bench.folder, 'fleet.csv'), 'utf8');
  const { data } = Papa.parse<{ price: string }>(sheet, { header: true, skipEmptyLines: true });
  bench.file(
    'raised.csv',
    Papa.unparse(data.map((row) => ({ ...row, price: (Number(row.price) + 1).toFixed(2) }))),
  );
}

function exportAndDiff(trips?: number): Case[] {
  return [
    ngkv('export -o store.yaml', { name: '`export`', trips }),
    ngkv('diff store.yaml', { name: '`diff`, no drift', trips }),
  ];
}

function fleetCases(bench: Bench, size: number, store: Store): Case[] {
  const last = uuidOf(size - 1);
  const name = String(store[last]?.metadata_name);
  const listing = { prints: last, trips: 2 };
  return [
    ngkv('ns list', { prints: last }),
    ngkv('agent list', listing),
    ngkv('agent list', {
      name: '`agent list`, terminal table',
      terminal: true,
      prints: 'NAME',
      trips: 2,
    }),
    ngkv('agent list --json', listing),
    {
      name: '`agent meta get`, by name',
      run: [...NGKV, 'agent', 'meta', 'get', name],
      prints: last,
    },
    ngkv('agent cost'),
    ngkv('limits get --all', { prints: last }),
    ngkv('limits purge --dry-run', { name: '`limits purge --dry-run`, no rows' }),
    ngkv('doctor'),
    ngkv('agent export -o fleet.csv', { name: '`agent export`' }),
    ...exportAndDiff(2),
    change('`agent import`, every price', size, 'agent import raised.csv --yes', {
      before: () => raisePrices(bench),
    }),
    ngkv('diff store.yaml', { name: '`diff`, every price', exit: DRIFT }),
    change('`apply`, every price', size, 'apply store.yaml --yes'),
    change('`agent renew --all`', size, 'agent renew --all --yes'),
    change('`undo` of that', size, 'undo --yes'),
    change('`agent meta set --all`', size, 'agent meta set --all --order 1 --yes'),
    change('`agent meta unset --all`', size, 'agent meta unset --all --field order --yes'),
  ];
}

export function fleet(bench: Bench): Promise<void> {
  return growth(bench, {
    title: 'Fleets',
    about: 'Each agent has ten keys, and each write changes one key of every agent.',
    sizes: [10, 1000, 10_000],
    slowSize: 1000,
    label: (size) => `${count(size)} agents`,
    async prepare(size) {
      const store = agents(size);
      await bench.reset({ ...SETTINGS, ...store });
      return fleetCases(bench, size, store);
    },
  });
}

export function namespace(bench: Bench): Promise<void> {
  return growth(bench, {
    title: 'One large namespace',
    about: 'The values are texts, numbers and small objects.',
    sizes: [5000, 50_000],
    slowSize: 5000,
    label: (size) => `${count(size)} keys`,
    async prepare(size) {
      const values = manyKeys(size);
      const [key = ''] = Object.keys(values);
      await bench.reset({ app: values });
      return [
        ngkv(`key get app ${key}`, { name: '`key get`', trips: 1 }),
        change('`key set`', 1, (round) => `key set app counter ${round}`, { trips: 2 }),
        ngkv('key list app', { name: '`key list`', prints: key }),
        ngkv('key list app --values', { name: '`key list --values`', prints: key }),
        ngkv('key list app --values', {
          name: '`key list --values`, terminal table',
          terminal: true,
          prints: 'KEY',
        }),
        watch('app'),
        ngkv('doctor'),
        ...exportAndDiff(),
        change(
          '`key del --prefix`, a quarter',
          Math.ceil(size / 4),
          'key del app --prefix note: --yes',
        ),
        change('`undo` of that', Math.ceil(size / 4), 'undo --yes'),
        ngkv('ns delete app --dry-run', { name: '`ns delete --dry-run`' }),
      ];
    },
  });
}

export function values(bench: Bench): Promise<void> {
  return growth(bench, {
    title: 'Large values',
    about:
      'One namespace holds three values of this size: a file as base64, an HTML page and a JSON document.',
    sizes: [500_000, 5_000_000],
    slowSize: 5_000_000,
    label: (bytes) => `${bytes / 1e6} MB`,
    async prepare(bytes) {
      const [first, second] = [largeValues(bytes, 0), largeValues(bytes, 1)];
      await bench.reset({ assets: {} });
      for (const [key, value] of Object.entries(first))
        await send(bench.server, writesOf({ assets: { [key]: value } }));
      const manifest = bench.file(
        'assets.json',
        JSON.stringify({ version: 1, namespaces: { assets: first } }),
      );
      return [
        ...Object.entries(second).flatMap(([key, value]) => {
          const file = bench.file(key, typeof value === 'string' ? value : JSON.stringify(value));
          return [
            change(`\`key set\`, the ${key}`, 1, `key set assets ${key} --file ${file}`, {
              trips: 2,
            }),
            ngkv(`key get assets ${key}`, { name: `\`key get\`, the ${key}`, trips: 1 }),
          ];
        }),
        ...exportAndDiff(),
        ngkv(`diff ${manifest}`, { name: '`diff`, all three changed', exit: DRIFT }),
        change('`apply`, all three changed', 3, `apply ${manifest} --yes`),
      ];
    },
  });
}
