import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, OSLO, test } from '../support';
import { heapLimit, NGKV_IN_SHELL } from '../support/build';
import { start } from '../support/cli';
import { inTerminal } from '../support/terminal';
import { folderOf } from './disk';

// The files hold twice as much as the heap can, and no single one holds more than a megabyte.
const COUNT = 100;
const LITTLE = heapLimit(48);
const large = (n) => `${n} ${'x '.repeat(5e5)}`;

function fillHistory(ngkv) {
  mkdirSync(folderOf(ngkv), { recursive: true });
  for (let n = 1; n <= COUNT; n++) {
    const [id, time] = [String(n).padStart(8, '0'), Date.now()];
    const text = JSON.stringify({
      version: 1,
      id,
      time: new Date(time),
      server: 'https://nodeget.example.com',
      command: 'ngkv key set',
      names: { [OSLO]: 'oslo-1' },
      changes: [{ op: 'set', namespace: OSLO, key: 'k', after: large(n), status: 'applied' }],
    });
    writeFileSync(join(folderOf(ngkv), `00${id}-${time}-${id}-${text.length}.json`), text);
  }
}

test('history needs memory for one entry at a time, however slow its reader', async ({ ngkv }) => {
  fillHistory(ngkv);
  const run = (line) =>
    start('bash', ['-o', 'pipefail', '-c', `${NGKV_IN_SHELL} ${line}`], {
      env: { ...ngkv.env, ...LITTLE },
    }).done;
  for (const line of [
    'history --agent oslo-1 | wc -l',
    `history --json | { sleep 2; tr -d 'x ' | grep -o '"id"' | wc -l; }`,
  ])
    expect(await run(line)).toMatchObject({ code: 0, stdout: expect.stringMatching(`${COUNT}\n`) });
  expect(await run('history --json | head -c 2')).toEqual({ code: 0, stdout: '[{', stderr: '' });
});

test('the JSON list is one array, indented on a terminal', async ({ ngkv }) => {
  expect((await ngkv('history --json')).stdout).toBe('[]\n');
  await ngkv('ns create a');
  await ngkv('ns create b');
  const { json, stdout } = await ngkv('history --json');
  expect([json.length, stdout]).toEqual([2, `${JSON.stringify(json)}\n`]);
  const terminal = inTerminal(ngkv, 'history --json', { rows: 80 });
  await terminal.exit();
  expect(terminal.screen()).toBe(JSON.stringify(json, null, 2));
});

test('track needs memory for one of our writes at a time', async ({ ngkv, server }) => {
  await server.seed({ app: { k: large(0) } });
  await ngkv('track');
  const root = join(ngkv.env.XDG_STATE_HOME, 'ngkv/tracked');
  const first = Date.now();
  for (let n = 1; n <= COUNT / 2; n++) {
    const [before, after] = [{ value: large(n - 1) }, { value: large(n) }];
    const steps = [{ namespace: 'app', key: 'k', before, after, status: 'applied' }];
    const times = { start: first + n, end: first + n };
    writeFileSync(
      join(root, readdirSync(root)[0], `write-${first + n}-a.json`),
      JSON.stringify({ version: 1, server: server.url, pid: 1, ...times, steps }),
    );
  }
  await server.seed({ app: { k: large(COUNT / 2) } });
  expect(await ngkv('track --exit-code', { env: LITTLE })).toMatchObject({ code: 0, stdout: '' });
});
