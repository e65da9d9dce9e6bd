import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { DAY, expect, MINUTE, test } from './support';
import { ROOT } from './support/cli';
import { shell } from './support/shell';

const PAGE = readFileSync(join(ROOT, 'docs/guides/ci.md'), 'utf8');
const blockWith = (words) =>
  [...PAGE.matchAll(/^```\w.*?\n(.*?)^```$/gms)].find(([, text]) => text.includes(words))[1];
const MANIFEST = blockWith('title: Fleet status');
const WORKFLOW = blockWith('runs-on');

/** The page's repository, with its tokens made as the page says. */
async function repository(ngkv, server) {
  await server.seed({ global: { theme_token: 'hidden', database_limit_task: 30 * DAY } });
  ngkv.file('nodeget.yaml', MANIFEST);
  const made = await shell(ngkv, blockWith('token create'));
  expect(made.code, made.stderr).toBe(0);
  const [NODEGET_READ_TOKEN, NODEGET_WRITE_TOKEN] = made.stdout.split('\n');
  const secrets = { NODEGET_READ_TOKEN, NODEGET_WRITE_TOKEN };
  // A real server outlives the test, and gives each name to only one token.
  onTestFinished(async () => {
    for (const token of Object.values(secrets))
      await server.call('token_delete', { target_token: token.split(':')[0] });
  });

  /** Runs a job's ngkv steps, each with only the token that the workflow gives it. */
  async function job(name) {
    const GITHUB_STEP_SUMMARY = ngkv.file('summary.md', '');
    let result = {};
    for (const { run, env } of parse(WORKFLOW).jobs[name].steps) {
      if (!run?.startsWith('ngkv ')) continue;
      const NODEGET_TOKEN = secrets[env?.NODEGET_TOKEN.match(/secrets\.(\w+)/)[1]] ?? '';
      result = await shell(ngkv, run, { NODEGET_TOKEN, GITHUB_STEP_SUMMARY });
      if (result.code !== 0) break;
    }
    return { ...result, summary: readFileSync(join(ngkv.home, 'summary.md'), 'utf8') };
  }
  return { job, secrets };
}

const showing = (text) => ({ code: 0, summary: expect.stringContaining(text) });

test('the job adds, changes and deletes keys, and never undoes a hot fix unseen', async ({
  ngkv,
  server,
}) => {
  expect(WORKFLOW).not.toContain('--yes');
  const { job } = await repository(ngkv, server);
  const updateTokens = async () =>
    expect((await shell(ngkv, blockWith('token update'))).code).toBe(0);
  async function merge(shown) {
    expect(await job('plan')).toMatchObject(showing(shown));
    expect(await job('apply')).toMatchObject({ code: 0 });
  }
  let text = MANIFEST;
  const edit = (from, to) => {
    text = text.replace(from, to);
    ngkv.file('nodeget.yaml', text);
  };
  await merge('This lowers the task limit');

  edit(/$/, '    description: Our machines\n');
  expect(await job('check')).toMatchObject(showing('present value unknown'));
  await job('plan');
  expect((await job('apply')).code).toBe(4);
  await updateTokens();
  await merge('+   description');

  edit('7d', '14d');
  edit('Fleet status', 'Status');
  expect(await job('check')).toMatchObject(showing('7 days → 14 days'));
  await job('plan');
  await ngkv('limits set task 90d');
  const fixed = await server.dump();
  expect((await job('apply')).code).toBe(6);
  expect(await server.dump()).toEqual(fixed);
  expect(fixed.global).toMatchObject({
    database_limit_task: 90 * DAY,
    traffic_snapshot_interval: 5 * MINUTE,
  });
  edit('14d', '90d');
  await merge('"Status"');

  edit('5m', '!delete');
  expect(await job('check')).toMatchObject(showing('-   traffic_snapshot_interval'));
  await updateTokens();
  await merge('-   traffic_snapshot_interval');

  expect(await job('check')).toMatchObject(showing('No changes'));
  await merge('No changes');
  expect(await server.dump()).toEqual({
    global: { theme_token: 'hidden', database_limit_task: 90 * DAY },
    frontend_nodeget: { title: 'Status', description: 'Our machines' },
  });
  edit('limit_task', 'limit_tsak');
  expect(await job('check')).toMatchObject({ code: 2, summary: '' });
});

test('the page shows the output as it is', async ({ ngkv, server }) => {
  const { secrets } = await repository(ngkv, server);
  async function expectAsShown(words) {
    const [, command, output] = /^\$ (.*?)\n(.*)/s.exec(blockWith(words));
    const { stdout } = await shell(ngkv, `${command} 2>&1`, {
      NODEGET_TOKEN: secrets.NODEGET_WRITE_TOKEN,
    });
    expect(stdout.replace(server.url, 'https://nodeget.example.com')).toContain(output);
  }
  await expectAsShown('Saved the plan');
  await ngkv('limits set task 90d');
  await expectAsShown('has changed since');
  await ngkv('apply nodeget.yaml --allow lower-limit');
  ngkv.file('nodeget.yaml', `${MANIFEST}    description: Our machines\n`);
  await expectAsShown('would be set');
  ngkv.file('nodeget.yaml', MANIFEST.replace('limit_task', 'limit_tsak'));
  await expectAsShown('misspelling');
});
