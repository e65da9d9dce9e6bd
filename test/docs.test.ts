import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { references } from '../scripts/references';
import { DAY, expect, sandboxTest, test } from './support';
import { ROOT } from './support/cli';
import { shell } from './support/shell';

const PAGES = [
  'README.md',
  'README.zh-CN.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) =>
    name.endsWith('.md') ? `docs/${name}` : [],
  ),
];
const read = (page) => readFileSync(join(ROOT, page), 'utf8');

function blocksOf(page) {
  return [...read(page).matchAll(/^```(\w+)(?: title=(\S+))?\n(.*?)^```$/gms)].map(
    ([, language, title, text]) => ({
      language,
      title,
      text,
    }),
  );
}

test('the generated references are current (npm run docs)', () => {
  for (const [page, text] of Object.entries(references())) expect(read(page)).toBe(text);
});

test('every link between pages leads somewhere', () => {
  const links = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
      join(dirname(page), target),
    ),
  );
  expect(links.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

sandboxTest.for(PAGES.filter((page) => blocksOf(page).some(({ language }) => language === 'sh')))(
  'the examples of %s run',
  async (page, { ngkv, server }) => {
    const contexts = `echo $NODEGET_TOKEN | ngkv context add old --url $NODEGET_URL; echo ${server.token} | ngkv context add new --url ${server.url}`;
    const steps = blocksOf(page).map(({ language, title, text }, i) =>
      title
        ? `mkdir -p ${dirname(title)}; cp ${ngkv.file(`.block-${i}`, text)} ${title}`
        : language === 'sh'
          ? text
          : '',
    );
    const { code, stderr } = await ngkv([
      'sandbox',
      '--demo',
      '--',
      'bash',
      '-exo',
      'pipefail',
      '-c',
      [contexts, ...steps].join('\n'),
    ]);
    expect(code, stderr).toBe(0);
  },
);

sandboxTest('the CI job works with the tokens that its page makes', async ({ ngkv, server }) => {
  const files = Object.fromEntries(blocksOf('docs/ci.md').map(({ title, text }) => [title, text]));
  ngkv.file('nodeget.yaml', files['nodeget.yaml']);
  await server.seed({ global: { theme_token: 'hidden' } });
  const making = blocksOf('docs/ci.md').find(({ text }) => text.includes('token create'));
  const [readOnly, writing] = (await shell(ngkv, making.text)).stdout.trim().split(' ');
  const { jobs } = parse(files['nodeget.workflow.yml']);
  const run = (job, NODEGET_TOKEN) => shell(ngkv, job.steps.at(-1).run, { NODEGET_TOKEN });

  expect(await run(jobs.plan, readOnly)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('+ database_limit_task: 7 days'),
  });
  expect(await run(jobs.apply, writing)).toMatchObject({ code: 0 });
  expect(await run(jobs.plan, readOnly)).toMatchObject({ code: 0, stdout: '' });
  expect((await server.dump()).global).toEqual({
    theme_token: 'hidden',
    database_limit_task: 7 * DAY,
    traffic_snapshot_interval: 300_000,
  });
});

test('the architecture quotes the code as it is', () => {
  const read = (path) => readFileSync(join(ROOT, path), 'utf8');
  const quotes = [...read('docs/architecture.md').matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs)];
  expect(quotes).toHaveLength(2);
  for (const [, path, code] of quotes) expect(read(`src/${path}`)).toContain(code);
});
