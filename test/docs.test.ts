import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { references } from '../scripts/references';
import { expect, sandboxTest, test } from './support';
import { ROOT } from './support/cli';

const PAGES = [
  'README.md',
  'README.zh-CN.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true }).flatMap((name) =>
    name.endsWith('.md') ? join('docs', name) : [],
  ),
];
const BLOCK = /^```(\w*)(?: title=(\S+))?\n(.*?)^```$/gms;
const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const proseOf = (page) => read(page).replace(BLOCK, '');

function blocksOf(page) {
  return [...read(page).matchAll(BLOCK)].map(([, language, title, text]) => ({
    language,
    title,
    text,
  }));
}

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

/**
 * The commands of a terminal session, as a script. One that is shown with an error must fail. One
 * that is shown with a question must refuse to go on without an answer, and succeed with `--yes`.
 */
function scriptOfSession(text) {
  return [...text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)]
    .map(([, command, output]) => {
      const mustFail = `if ${command}; then exit 1; fi`;
      if (/^(error:|错误)/m.test(output)) return mustFail;
      return /^[?✔] /m.test(output) ? `${mustFail}\n${command} --yes` : command;
    })
    .join('\n');
}

/** What a test runs of a block: all of an `sh` block, and the commands of a tutorial's sessions. */
function scriptOf(page, { language, text }) {
  if (language === 'console' && basename(page) === 'tutorial.md') return scriptOfSession(text);
  return language === 'sh' ? text : '';
}

test('the generated references are current (npm run docs)', () => {
  for (const [page, text] of Object.entries(references())) expect(read(page)).toBe(text);
});

test.for(PAGES)('every link of %s leads to a file, and to a heading if it names one', (page) => {
  const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

sandboxTest.for(PAGES.filter((page) => blocksOf(page).some((block) => scriptOf(page, block))))(
  'the examples of %s run',
  async (page, { ngkv, server }) => {
    const contexts = `echo $NODEGET_TOKEN | ngkv context add old --url $NODEGET_URL; echo ${server.token} | ngkv context add new --url ${server.url}`;
    const steps = blocksOf(page).map(({ language, title, text }, i) =>
      title
        ? `mkdir -p ${dirname(title)}; cp ${ngkv.file(`.block-${i}`, text)} ${title}`
        : scriptOf(page, { language, text }),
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

test('the page for contributors quotes the code as it is', () => {
  const page = PAGES.find((page) => basename(page) === 'working-on-ngkv.md');
  const quotes = [...read(page).matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs)];
  expect(quotes).toHaveLength(2);
  for (const [, path, code] of quotes) expect(read(`src/${path}`)).toContain(code);
});
