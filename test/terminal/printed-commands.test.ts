import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { NO_COMMAND, shellCommand } from '../../src/core/values/shell';
import { expect, OSLO, SOME_TOKEN, sandboxTest, startSandbox, test } from '../support';
import { NGKV_IN_SHELL, start } from '../support/cli';

const SHELLS = ['bash', 'zsh', 'fish'];
const PIECES = [
  ...' !"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~a1é东😀\u00a0\u200b\ufeff\uf641\ufdd0\ufdd2',
  ...['\\', "'", '\\\\', "\\'", '%self', '=ls', '$HOME', '{a,b}', '\\n', '!!'],
];

const run = (ngkv, shell, script) =>
  start(shell, [ngkv.file('script', script)], { env: ngkv.env, cwd: ngkv.home }).done;

test.for(SHELLS)('%s reads a printed command back as its words', async (shell, { ngkv }) => {
  const word = fc.oneof(
    fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 }),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const printed = [...PIECES, ...fc.sample(word, { seed: 1, numRuns: 4000 })]
    .map((text) => ({ text, command: shellCommand('printf', '%s\\n', text) }))
    .filter(({ command }) => command !== NO_COMMAND);
  expect(printed.length).toBeGreaterThan(3900);
  const { stdout, stderr } = await run(ngkv, shell, printed.map((each) => each.command).join('\n'));
  expect(stderr).toBe('');
  expect(stdout.split('\n').slice(0, -1)).toEqual(printed.map(({ text }) => text));
});

test.for(SHELLS)("doctor's fixes do what they say in %s", async (shell, { ngkv, server }) => {
  const names = ["x*\\'; touch PWN; echo \\'", '-a*\\', '@oslo*'];
  const agent = { [OSLO]: { metadata_name: 'oslo_' } };
  const stray = { '=ls': { metadata_name: 'x' }, '-1.2.3': { metadata_name: 'x' } };
  await server.seed({
    ...agent,
    ...stray,
    ...Object.fromEntries(names.map((name) => [name, { a: 1 }])),
  });
  const fixes = (await ngkv('doctor')).stdout
    .split('\n')
    .filter((row) => row.startsWith('warning') && !row.includes(OSLO))
    .map((row) => row.split('\t')[4].replace(/^ngkv (\w+ \w+)/, `${NGKV_IN_SHELL} $1 --yes`));
  const { stderr } = await run(ngkv, shell, fixes.join('\n'));
  expect(existsSync(join(ngkv.home, 'PWN'))).toBe(false);
  expect(await server.dump(), stderr).toEqual({
    ...agent,
    '=ls': {},
    '-1.2.3': {},
    "x_\\'; touch PWN; echo \\'": { a: 1 },
    '-a_\\': { a: 1 },
    _oslo_: { a: 1 },
  });
});

test('a fix that would be escaped or masked is not printed', async ({ ngkv, server }) => {
  const names = ['a\tb*', 'a\u001b*', 'a\u202e*', OSLO.toUpperCase()];
  await server.seed({
    ...Object.fromEntries(names.map((name) => [name, { 'a\nb': 1, c: 1 }])),
    [OSLO]: { c: 2 },
    [`${OSLO.toUpperCase().slice(0, -1)}F`]: { [SOME_TOKEN]: 1, metadata_hidden: 'maybe' },
  });
  const { findings } = (await ngkv('doctor --json')).json;
  const ofNamespaces = findings.filter(
    ({ namespace, key }) => key === null && namespace !== OSLO && namespace !== 'global',
  );
  expect(ofNamespaces.map(({ fix }) => fix)).toEqual(Array(5).fill(null));
  expect((await ngkv('doctor')).stdout).not.toMatch(/ngkv .*(\\[nu]|\(secret\))/);
});

test.for(['a\tb', "https://me:it's@host"])(
  'a hint has no command for the namespace %j',
  async (name, { ngkv, server }) => {
    await server.seed({ [name]: { a: 1 } });
    const words = ['key', 'get', name, 'absent'];
    expect((await ngkv(words)).stderr).toContain(`List the keys: ${NO_COMMAND}\n`);
    expect((await ngkv([...words, '--json'])).error.hint).toBe(`List the keys: ${NO_COMMAND}`);
  },
);

sandboxTest('a printed command reaches the server that was chosen', async ({ ngkv, server }) => {
  const staging = await startSandbox();
  // Its fix is a sequence of commands, and one of them quotes what looks like another.
  const both = { [OSLO]: { a: 1 }, [OSLO.toUpperCase()]: { 'b && ngkv c': 2 } };
  await Promise.all([server.seed(both), staging.seed(both)]);
  await ngkv(`context add staging --url ${staging.url}`, { stdin: staging.token });

  const { findings } = (await ngkv('doctor --context staging --json')).json;
  const { fix } = findings.find(({ namespace }) => namespace === OSLO.toUpperCase());
  const { stderr } = await run(ngkv, 'bash', `ngkv() { ${NGKV_IN_SHELL} "$@" --yes; }; ${fix}`);
  expect(await staging.dump(), stderr).toEqual({ [OSLO]: { a: 1, 'b && ngkv c': 2 } });
  expect(await server.dump()).toEqual(both);

  const hint = (await ngkv(`key get ${OSLO} b --url ${server.url}`)).stderr;
  expect(hint).toContain(`ngkv --url ${server.url} key list ${OSLO}`);
});
