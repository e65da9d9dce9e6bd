import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { references } from '../scripts/references';
import { expect, sandboxTest, test } from './support';
import { ROOT } from './support/cli';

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

test('the architecture quotes the code as it is', () => {
  const read = (path) => readFileSync(join(ROOT, path), 'utf8');
  const quotes = [...read('docs/architecture.md').matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs)];
  expect(quotes).toHaveLength(2);
  for (const [, path, code] of quotes) expect(read(`src/${path}`)).toContain(code);
});
