// Every command that is timed without a baseline. To time another, add a line to the list for the
// data that it needs. A list runs from the top, round after round, so each round must put back what
// it changed, or write a value of its own.
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import writeXlsx from 'write-excel-file/node';
import { type Bench, type Case, change, ngkv } from './bench';
import { type Store, uuidOf, type Values, writesOf } from './data';
import { send } from './rpc';

const DRIFT = 8;

/** It never ends by itself, so it is stopped once it has read the keys and says that it watches. */
function watch(namespace: string): Case {
  const script = 'exec 3< <(exec "$@" 2>&1); read -r line <&3; kill $!; echo "$line"';
  const shell = ['bash', '--norc', '-c', script, 'bash'];
  return {
    name: '`key watch`, until it watches',
    run: ({ build }) => [...shell, ...build.ngkv, 'key', 'watch', namespace],
    prints: 'Watching',
    isWrapped: true,
  };
}

/** The export as it comes back from a spreadsheet, with every price raised, in both forms. */
async function raisePrices(bench: Bench): Promise<void> {
  const sheet = readFileSync(join(bench.folder, 'fleet.csv'), 'utf8');
  const { data } = Papa.parse<Record<string, string>>(sheet, {
    header: true,
    skipEmptyLines: true,
  });
  const raisedBy = (amount: number): Record<string, string>[] =>
    data.map((row) => ({ ...row, price: (Number(row.price) + amount).toFixed(2) }));
  bench.file('raised.csv', Papa.unparse(raisedBy(1)));
  const rows = [Object.keys(data[0] ?? {}), ...raisedBy(2).map(Object.values)];
  await writeXlsx(rows).toFile(join(bench.folder, 'raised.xlsx'));
}

/** Its state is apart, since every write to a tracked server costs a little more. */
function track(bench: Bench, size: number): Case {
  const env = { XDG_STATE_HOME: join(bench.folder, `tracking-${size}`) };
  return ngkv('track', {
    name: '`track`, nothing new',
    env,
    async before() {
      rmSync(env.XDG_STATE_HOME, { recursive: true, force: true });
      mkdirSync(join(env.XDG_STATE_HOME, 'ngkv/history'), { recursive: true });
      await bench.once(ngkv('track', { env }));
    },
  });
}

/** Each round adds a machine, and takes it away again. */
function adding(like: string): Case[] {
  const address = '--server-ws wss://nodeget.example.com';
  return [
    change('`agent add --like`', true, `agent add added --like ${like} ${address}`),
    ngkv(`agent reissue added ${address} --yes`, { name: '`agent reissue`' }),
    change('`agent retire`', true, 'agent retire added --yes'),
  ];
}

/** Each round takes a spare agent away. */
function retiring(bench: Bench): Case[] {
  const [old, successor] = [uuidOf(-1), uuidOf(-2)];
  const spares = {
    [old]: { metadata_name: 'spare', metadata_price: 5 },
    [successor]: { metadata_name: 'successor' },
  };
  return [
    change('`agent replace`', true, 'agent replace spare successor --yes', {
      before: () => bench.server.seed(spares),
    }),
    change('`agent retire`, with no token', 1, 'agent retire spare --yes'),
  ];
}

/** Each kind of data needs a file of its own, since ngkv asks before it replaces another's export. */
function exportAndDiff(file: string): Case[] {
  return [
    ngkv(`export -o ${file}`, { name: '`export`' }),
    ngkv(`validate ${file}`, { name: '`validate`', prints: 'no problems' }),
    ngkv(`diff ${file}`, { name: '`diff`, no drift' }),
  ];
}

/** Ten agents, and work that does not grow with the store. */
export function smallCases(bench: Bench): Case[] {
  const agent = uuidOf(0);
  const editor = (script: string, name: string) => ({
    env: { EDITOR: `bash ${bench.file(name, script)}` },
  });
  const appending = editor('printf x >>"$1"', 'append.sh');
  const renaming = editor('sed -i.old "s/^name:.*/name: edited-$$/" "$1"', 'rename.sh');
  const token = bench.file('token', bench.server.token);
  const [small, grown] = ['a', 'a, b'].map((keys, i) =>
    bench.file(`keys-${i}.yaml`, `version: 1\nnamespaces: {global: {${keys}}}`),
  );
  return [
    ngkv('status'),
    change('`ns create`', 1, 'ns create bench'),
    change('`key set --if-absent`', 1, 'key set bench greeting hello --if-absent'),
    change('`key edit`', 1, 'key edit bench greeting', appending),
    ngkv('key list global --values', {
      name: '`key list --values`',
      prints: 'database_limit_task',
    }),
    watch('global'),
    change('`key copy`', 1, 'key copy bench greeting bench copied'),
    change('`key move`', 2, 'key move bench copied bench moved'),
    change('`key set --path`', 1, 'key set bench config --path /retries 5', {
      before: () => send(bench.server, writesOf({ bench: { config: { retries: 3 } } })),
    }),
    change('`ns copy`', true, 'ns copy bench bench-copy'),
    change('`ns rename`', true, 'ns rename bench-copy bench-renamed --yes'),
    change('`key del`', 1, 'key del bench greeting'),
    change('`undo`', 1, 'undo --yes'),
    change('`ns delete`', true, 'ns delete bench bench-renamed --yes'),
    change('`agent edit --editor`', 1, `agent edit ${agent} --editor --yes`, renaming),
    change('`agent copy`', true, `agent copy ${agent} ${uuidOf(1)} --yes`),
    ngkv('limits get', { prints: 'task' }),
    change('`limits set`', 1, 'limits set static 30d --yes'),
    change('`limits unset`', 1, 'limits unset static'),
    change('`snapshot-interval set`', 1, 'snapshot-interval set 5m'),
    ngkv('snapshot-interval get'),
    change('`snapshot-interval unset`', 1, 'snapshot-interval unset'),
    change('`frontend set`', 1, ({ round }) => `frontend set --title Status-${round}`),
    ngkv('frontend get', { prints: 'Status-' }),
    {
      name: '`context add`',
      run: ({ url }) => `context add bench --url ${url} --token-file ${token}`,
    },
    ngkv('context use bench', { name: '`context use`' }),
    ngkv('context list', { prints: 'bench' }),
    ngkv('context remove bench', { name: '`context remove`' }),
    ngkv('config set history.max_records 500', { name: '`config set`' }),
    ngkv('config get', { prints: '500' }),
    ngkv('config unset history.max_records', { name: '`config unset`' }),
    ngkv(`token create --name bench --for ${small}`, { name: '`token create`' }),
    ngkv(`token update bench --for ${grown} --yes`, { name: '`token update`' }),
    ngkv('token rotate bench --yes', { name: '`token rotate`' }),
    ngkv('token list', { prints: 'bench' }),
    ngkv('token delete bench --yes', { name: '`token delete`' }),
    ngkv('schema', { prints: 'metadata_region' }),
    ngkv('completion bash'),
    ngkv('sandbox --demo -- true'),
  ];
}

/** `size` agents of ten keys each. */
export function fleetCases(bench: Bench, size: number, store: Store): Case[] {
  const last = uuidOf(size - 1);
  const name = String(store[last]?.metadata_name);
  const listing = { prints: last };
  return [
    ngkv('ns list', { prints: last }),
    ngkv('agent list', listing),
    ngkv('agent list', {
      name: '`agent list`, terminal table',
      terminal: true,
      prints: 'NAME',
    }),
    ngkv('agent list --json', listing),
    {
      name: '`agent get`, by name',
      run: ({ build }) => [...build.ngkv, 'agent', 'get', name],
      prints: last,
    },
    ngkv('agent cost --in USD --rate EUR=1.1 --rate GBP=1.3 --rate CNY=0.14', {
      name: '`agent cost --in USD`',
    }),
    ngkv('agent tag list', { prints: 'prod' }),
    ngkv('key find €', { name: '`key find`', prints: 'metadata_price_unit' }),
    ngkv('limits get --all', { prints: last }),
    ngkv('limits purge --dry-run', { name: '`limits purge --dry-run`, no rows' }),
    ngkv('doctor'),
    ngkv('agent export -o fleet.csv', { name: '`agent export`, CSV' }),
    ngkv('agent export -o fleet.xlsx', { name: '`agent export`, workbook' }),
    ngkv('agent export -o due.ics', { name: '`agent export`, calendar' }),
    ...exportAndDiff('store.yaml'),
    track(bench, size),
    change('`agent import`, CSV, every price', size, 'agent import raised.csv --yes', {
      before: () => raisePrices(bench),
    }),
    change('`agent import`, workbook, every price', size, 'agent import raised.xlsx --yes'),
    ngkv('diff store.yaml', { name: '`diff`, every price', exit: DRIFT }),
    change('`apply`, every price', size, 'apply store.yaml --yes'),
    ngkv('plan store.yaml -o plan.json', {
      name: '`plan -o`, every price',
      prints: 'Saved',
      before: () =>
        bench.once(change('Raising every price', size, 'agent set --all --price 9999 --yes')),
    }),
    change('`apply` of that plan', size, 'apply plan.json'),

    change('`agent tag rename`', true, 'agent tag rename prod live --yes'),
    change('`agent tag rename` back', true, 'agent tag rename live prod --yes'),
    change('`agent renew --all`', true, 'agent renew --all --yes'),
    change('`undo` of that', true, 'undo --yes'),
    change('`agent set --all`', size, 'agent set --all --order 1 --yes'),
    change('`agent move`', true, `agent move ${last} --first --yes`),
    change('`agent unset --all`', size, 'agent unset --all --field order --yes'),
    ...adding(last),
    ...retiring(bench),
  ];
}

/** The namespace `app`, with `size` keys. */
export function namespaceCases(size: number, key: string): Case[] {
  return [
    ngkv(`key get app ${key}`, { name: '`key get`' }),
    change('`key set`', 1, ({ round }) => `key set app counter ${round}`),
    ngkv('key list app', { name: '`key list`', prints: key }),
    ngkv('key list app --values', { name: '`key list --values`', prints: key }),
    ngkv('key list app --values', {
      name: '`key list --values`, terminal table',
      terminal: true,
      prints: 'KEY',
    }),
    watch('app'),
    ngkv('doctor'),
    ...exportAndDiff('app.yaml'),
    change(
      '`key del --prefix`, a quarter',
      Math.ceil(size / 4),
      'key del app --prefix note: --yes',
    ),
    change('`undo` of that', Math.ceil(size / 4), 'undo --yes'),
    ngkv('ns delete app --dry-run', { name: '`ns delete --dry-run`' }),
  ];
}

/** The namespace `assets`, which holds `first`. */
export function valueCases(bench: Bench, first: Values, second: Values): Case[] {
  const manifest = bench.file(
    'assets.json',
    JSON.stringify({ version: 1, namespaces: { assets: first } }),
  );
  return [
    ...Object.entries(second).flatMap(([key, value]) => {
      const file = bench.file(key, typeof value === 'string' ? value : JSON.stringify(value));
      return [
        change(`\`key set\`, the ${key}`, 1, `key set assets ${key} --file ${file}`),
        ngkv(`key get assets ${key}`, { name: `\`key get\`, the ${key}` }),
      ];
    }),
    ...exportAndDiff('assets.yaml'),
    ngkv(`diff ${manifest}`, { name: '`diff`, all three changed', exit: DRIFT }),
    change('`apply`, all three changed', 3, `apply ${manifest} --yes`),
  ];
}
