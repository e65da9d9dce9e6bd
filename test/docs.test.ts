import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'yaml';
import { references } from '../scripts/references';
import { ROOT as COMMANDS } from '../src/commands/root';
import { seedDemo } from '../src/sandbox/demo';
import { DAY, expect, sandboxTest, startSandbox, test } from './support';
import { NGKV_IN_SHELL, ROOT, start } from './support/cli';

const PAGES = [
  'README.md',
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

function shell(ngkv, script, env = {}) {
  const prelude = `ngkv() { ${NGKV_IN_SHELL} "$@"; }`;
  return start('bash', ['-ec', `${prelude}\n${script}`], {
    cwd: ngkv.home,
    env: { ...ngkv.env, ...env },
  }).done;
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
      '-exc',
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

sandboxTest("the help's examples work on the demo fleet", async ({ ngkv, server }) => {
  const examplesOf = (command) => [
    ...command.examples,
    ...(command.commands ?? []).flatMap(examplesOf),
  ];
  // The others wait for a person, or for Ctrl-C; their own tests run them.
  const unattended = examplesOf(COMMANDS).filter(
    (example) => !/ (edit|watch|completion|sandbox --(demo|port))/.test(example),
  );
  seedDemo(server.sandbox);
  ngkv.file('head.html', '<meta>');
  ngkv.file('token.txt', server.token);
  await shell(
    ngkv,
    'ngkv agent export -o fleet.csv; ngkv export -o backup.yaml; ngkv export global -o nodeget.yaml',
  );

  for (const example of new Set(unattended)) {
    const fresh = await startSandbox();
    seedDemo(fresh.sandbox);
    const before = example.includes(' undo')
      ? 'ngkv limits set task 2d;'
      : example.includes('context add prod')
        ? 'rm -rf config;'
        : '';
    const { code, stderr } = await shell(ngkv, before + example, {
      NODEGET_URL: fresh.url,
      NODEGET_TOKEN: fresh.token,
    });
    expect(code, `${example}\n${stderr}`).toBe(0);
  }
});
