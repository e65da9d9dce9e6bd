import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, OSLO, TOKYO, test } from '../support';
import { NGKV_IN_SHELL, ROOT } from '../support/cli';
import { KEY, openTerminal } from '../support/terminal';

const ZSH = ['zsh', '-f'];
const SHELLS = [
  ['bash', ['bash', '--norc', '--noprofile'], 'eval "$(ngkv completion bash)"'],
  ['zsh', ZSH, 'autoload compinit; compinit -uD; source <(ngkv completion zsh)'],
  [
    'fish',
    ['fish', '--no-config', '--private'],
    'set fish_autosuggestion_enabled 0; ngkv completion fish | source',
  ],
];

/** Each starts with two characters that no other does. */
const KEYS = [
  'a1 two  words',
  `a2 it's "quoted"`,
  'a3$(touch ran)`touch ran`;touch ran',
  'a4?[x]{a,b}~#&|<>',
  'a5:b=c@d',
  'a6香港 中转🚀',
  'a7\\n\\!! $HOME %s',
  "a8'",
];

function isMissing(shell) {
  return !process.env.CI && Boolean(spawnSync(shell, ['--version']).error);
}

/** A shell whose `ngkv` completes for real, but when run only prints its arguments. */
async function openShell(ngkv, command, setup) {
  ngkv.file(
    'bin/ngkv',
    `#!/bin/sh
case $1 in __complete | completion) exec ${NGKV_IN_SHELL} "$@" ;; esac
n=$(($(cat ~/count) + 1)); echo $n > ~/count
printf 'run %s:' $n; printf ' ‹%s›' "$@"; echo ' end'`,
    0o755,
  );
  ngkv.file('count', '0');
  const shell = openTerminal(ngkv, command, {
    cols: 200,
    env: { PATH: `${ngkv.home}/bin:${ngkv.env.PATH}` },
  });
  let runs = 0;
  /** Types a line, and returns the arguments that it came to. */
  const run = async (keys) => {
    shell.type(keys, KEY.enter);
    const printed = new RegExp(`run ${++runs}:(.*) end`);
    const [, words] = printed.exec(await shell.sees(printed));
    return [...words.matchAll(/‹(.*?)›/g)].map(([, word]) => word);
  };
  await run(`${setup}; ngkv ready`);
  return { ...shell, run };
}

describe.for(SHELLS)('%s', ([name, command, setup]) => {
  const inShell = test.skipIf(isMissing(name));

  inShell('completes commands, flags, values, files and live names', async ({ ngkv, server }) => {
    await server.seed({
      [OSLO]: { metadata_name: 'oslo *', metadata_tags: ['prod', 'eu:west'] },
      [TOKYO]: { metadata_name: '东京 1', metadata_price: 1 },
    });
    ngkv.file('my fleet.csv', '');
    const { run } = await openShell(ngkv, command, setup);
    for (const [keys, words] of [
      ['ag\tme\tse\tos\t--regi\tJP\t--dry\t', 'agent|meta|set|oslo *|--region|JP|--dry-run'],
      [
        'agent list --whe\tta\tpr\t--where=tag!=eu:\t-q',
        'agent|list|--where|tag=prod|--where=tag!=eu:west|-q',
      ],
      ['agent import my\t--expire-format=d\t', 'agent|import|my fleet.csv|--expire-format=date'],
      ['agent export --output=my\t', 'agent|export|--output=my fleet.csv'],
      ['key get my\t', 'key|get|my'],
      ['key get @东\tmetadata_p\t', 'key|get|@东京 1|metadata_price'],
      ['export --only @东\t', 'export|--only|@东京 1'],
    ]) {
      expect(await run(`ngkv ${keys}`.replace('!', name === 'fish' ? '!' : '\\!'))).toEqual(
        words.split('|'),
      );
    }
  });

  inShell.for(['', "'", '"'])(
    'completes stored text to exactly itself after the quote [%s]',
    async (quote, { ngkv, server }) => {
      await server.seed({ 'my app': Object.fromEntries(KEYS.map((key) => [key, 1])) });
      const { run } = await openShell(ngkv, command, setup);
      for (const key of KEYS) {
        expect(await run(`ngkv key get 'my app' ${quote}${key.slice(0, 2)}\t`)).toEqual([
          'key',
          'get',
          'my app',
          key,
        ]);
      }
      expect(spawnSync('ls', [ngkv.home]).stdout.toString()).not.toMatch(/^ran$/m);
    },
  );

  inShell('goes on from a word that is partly quoted', async ({ ngkv, server }) => {
    await server.seed({ app: { 'a b:c one': 1, 'a b:c two': 2, '~root': 3 } });
    const { run } = await openShell(ngkv, command, setup);
    expect(await run('ngkv key del app a\\ b:c\\ o\t"a b:c t\t \\~r\t')).toEqual([
      'key',
      'del',
      'app',
      'a b:c one',
      'a b:c two',
      '~root',
    ]);
  });
});

test.skipIf(isMissing('zsh'))('zsh finds the file on its fpath', async ({ ngkv }) => {
  const { run } = await openShell(
    ngkv,
    ZSH,
    `fpath+=('${join(ROOT, 'completions')}'); autoload compinit; compinit -uD`,
  );
  expect(await run('ngkv lim\tse\tcron\t')).toEqual(['limits', 'set', 'crontab-result']);
});

test.skipIf(isMissing('bash'))(
  'bash needs no compopt, which 3.2 lacks',
  async ({ ngkv, server }) => {
    await server.seed({ [OSLO]: { metadata_tags: ['eu west'] } });
    const [, command, setup] = SHELLS[0];
    const { run, screen } = await openShell(ngkv, command, `enable -n compopt; ${setup}`);
    expect(await run('ngkv ag\tli\t--where ta\te\t-q')).toEqual([
      'agent',
      'list',
      '--where',
      'tag=eu west',
      '-q',
    ]);
    expect(screen()).not.toContain('not found');
  },
);
