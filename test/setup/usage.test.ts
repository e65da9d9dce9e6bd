import { ROOT } from '../../src/commands/root';
import { expect, OSLO, proxyTo, test } from '../support';

function paths(command, above = []) {
  return [
    above,
    ...(command.commands ?? []).flatMap((child) => paths(child, [...above, child.name])),
  ];
}

test('every command has help with examples', async ({ ngkv }) => {
  for (const path of paths(ROOT)) {
    const { code, stdout } = await ngkv([...path, '--help']);
    expect([code, stdout], path.join(' ')).toEqual([
      0,
      expect.stringMatching(
        new RegExp(`^Usage: ngkv ${path.join(' ')}.*\nExamples:\n  .*ngkv`, 's'),
      ),
    ]);
  }
  expect((await ngkv('help key set')).stdout).toContain('check and then');
  expect((await ngkv('--version')).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test.for([
  ['agnet list', 'Did you mean agent?'],
  ['import fleet.csv', 'Did you mean: ngkv agent import?'],
  ['renew', 'Did you mean: ngkv agent renew?'],
  ['ls', 'Did you mean: ngkv agent list,'],
  ['key put a b c', 'instead: ngkv key set'],
  ['ns add a', 'instead: ngkv ns create'],
  ['whoami', 'instead: ngkv status'],
  ['login', 'instead: ngkv context add'],
  ['apply -f fleet.yaml', 'instead: ngkv apply FILE'],
  ['agent hide oslo-1', 'instead: ngkv agent set AGENT --hidden'],
  ['agent tag add oslo-1 prod', 'instead: ngkv agent set AGENT --add-tag TAG'],
  ['agent tag rm oslo-1 prod', 'instead: ngkv agent set AGENT --remove-tag TAG'],
  ['constructor', 'See: ngkv --help'],
  ['agent list --region DE', 'Did you mean --where region=VALUE?'],
  ['frontend set --head f', 'Did you mean --head-file?'],
  ['agent meta set a --hidden=false', 'takes no value'],
  ['config set history.expiration_time 3600', 'Give a unit'],
  ['limits get oslo-1', 'Agents go after --agent'],
  ['limits set task 30 days', 'Quote a value'],
  ['limits shrink --no-history', 'Unknown option'],
  ['agent set oslo-1 --expire 2030-03-15', 'Did you mean --expires?'],
  ['agent set oslo-1 --expires 1y', 'Did you mean +1y?'],
  ['agent list --due 1m', 'such as 30d'],
  ['agent list --where price', "--where 'price>5'"],
  ['context add prod https://nodeget.example.com', 'use is: ngkv context add prod --url'],
  ['limits set --agent oslo-1 task 7d', 'Put arguments before'],
  ['key gte a b', 'Did you mean get?'],
  ['key set a b c --dry-rnu', 'Did you mean --dry-run?'],
  ['key set a b c --type jsno', 'Did you mean json?'],
  ['key set a b two words', 'Quote a value'],
  ['key set a b', 'VALUE or --file'],
  ['key del a', 'keys or --prefix'],
  ['key del a b*', 'prefix'],
  ['key list a b*', 'not a pattern'],
  ['ns list --timeout soon', 'not a duration'],
  ['ns list --url ftp://127.0.0.1', 'not valid'],
])('%s is a usage error', async ([words, says], { ngkv }) => {
  expect(await ngkv(words)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(says),
  });
  const { error } = await ngkv(`${words} --json`);
  expect(`${error.message} ${error.hint}`).toContain(says);
});

test('a missing argument is not blamed on an option that was not given', async ({ ngkv }) => {
  expect((await ngkv('limits set 30d --json')).error.hint).toMatch(/^Usage: /);
});

test.for(['export backup.yaml', 'agent export due.ics'])(
  '%s points to -o',
  async (words, { ngkv }) => {
    expect(await ngkv(words)).toMatchObject({ code: 3, stderr: expect.stringContaining('put -o') });
  },
);

test('an empty argument never widens a command', async ({ ngkv, server }) => {
  const proxy = await proxyTo(server);
  for (const words of [
    'ns delete _ -y',
    'ns create _',
    'key list app _',
    'key get app _',
    'key set _ k v',
    'key del app --prefix _ -y',
    'key del app k _',
    'key watch app _',
    'agent list _',
    'agent meta set _ --all --order 1 -y',
    `agent renew ${OSLO} --where _`,
    'agent renew --all --due _',
    'limits set task 1d --agent _ -y',
    'limits purge --only _ -y',
    'export _',
    'export --only _',
    'frontend set _ --title x',
    'undo _ -y',
    'ns list --context _',
    'ns list --url _',
  ]) {
    const result = await ngkv(
      words.split(' ').map((word) => (word === '_' ? '' : word)),
      proxy,
    );
    expect(result, words).toMatchObject({ code: 2, stderr: expect.stringContaining('is empty') });
  }
  expect(proxy.requests).toEqual([]);
});
