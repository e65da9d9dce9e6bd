import { readFileSync, writeFileSync } from 'node:fs';
import { expect, OSLO, sandboxTest as test } from '../support';
import { entryPaths } from './disk';

const CHINESE = { env: { NGKV_LANG: 'zh' } };
const OLD = 'oslo-1: undo leaves the agent deleted, with no token and in no cron.';
const UNKNOWN = 'this version of ngkv cannot tell what stays';
const retired = (facts) => ({ irreversible: { code: 'irreversible.staysRetired', facts } });

test.for([
  [
    'as it is written',
    {},
    'oslo-1: undo leaves the agent deleted',
    '撤销后，oslo-1 仍处于已删除状态',
  ],
  ['from 0.2.0', { irreversible: undefined, lasting: OLD }, OLD, OLD],
  ['with an unknown code', { irreversible: { code: 'common.constructor' } }],
  ['with a code that is no text', { irreversible: { code: 5 } }],
  ['with no message at all', { irreversible: null }],
  ['without facts', retired(undefined)],
  ['with odd facts', retired({ names: [{ code: 1 }] })],
])(
  'a retirement %s is shown and undone',
  async ([, members, english = UNKNOWN, chinese = '无法完全撤销'], { ngkv, server }) => {
    await server.seed({ [OSLO]: { metadata_name: 'oslo-1' } });
    expect((await ngkv(`agent retire ${OSLO} --yes`)).code).toBe(0);
    const [path] = entryPaths(ngkv);
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...members }));

    const { json } = await ngkv('history --json', CHINESE);
    expect(json[0].lasting).toContain(english);
    expect(json[0]).not.toHaveProperty('irreversible');
    expect((await ngkv('history', CHINESE)).stdout).toBe((await ngkv('history')).stdout);

    const { code, stderr } = await ngkv('undo --allow undo', CHINESE);
    expect([code, stderr]).toEqual([0, expect.stringContaining(chinese)]);
    expect((await server.dump())[OSLO]).toEqual({ metadata_name: 'oslo-1' });
  },
);
