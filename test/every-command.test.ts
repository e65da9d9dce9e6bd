// Made from the definitions, so that a command is covered by being defined.
import { DRY_RUN } from '../src/commands/options';
import { ROOT } from '../src/commands/root';
import { leavesOf } from '../src/commands/tree';
import { seedDemo } from '../src/sandbox/demo';
import { METHODS } from '../src/server/methods';
import { expect, proxyTo, sandboxTest, startSandbox } from './support';
import { shell } from './support/shell';

/** These wait for a person or for Ctrl-C, or need no server. Their own tests run them. */
const ATTENDED =
  / (ui|watch|completion|sandbox --(demo|port))\b|agent edit(?!.*--editor)|--missing.*--editor/;
const COMMANDS = leavesOf(ROOT).filter(([, { examples }]) =>
  examples.some((each) => !ATTENDED.test(each)),
);
const examplesOf = ({ examples }) => examples.filter((example) => !ATTENDED.test(example));

/** It has no shape that would give it away: only knowing the connection can mask it. */
const PASSWORD = 'correct-horse-battery';

const EDITS =
  'case $1 in *.yaml) sed -i "s/^order:.*/order: 99/" "$1";; *) echo more >>"$1";; esac';
const MANIFEST = 'version: 1\nnamespaces: {global: {database_limit_task: 2d}}\n';

/** A demo fleet, and the files and the history that the examples speak of. */
async function stage(ngkv, example) {
  const server = await startSandbox();
  seedDemo(server.sandbox);
  await server.seed({ app: { config: { retries: 3 } }, global: { tmp_a: 1 } });
  if (/ ns create/.test(example)) await server.call('kv_delete_namespace', { namespace: 'app' });
  const proxy = await proxyTo(server);
  const EDITOR = `sh ${ngkv.file('editor', EDITS)}`;
  const env = { NODEGET_URL: proxy.url, NODEGET_TOKEN: server.token, EDITOR };
  ngkv.file('head.html', '<meta>');
  ngkv.file('token.txt', server.token);
  ngkv.file('nodeget.yaml', MANIFEST);
  const before = [
    [/import fleet\.csv/, 'printf "name,price\\noslo-1,7\\n" >fleet.csv'],
    [/import fleet\.xlsx/, 'ngkv agent export -o fleet.xlsx'],
    [/apply plan\.json/, 'ngkv plan nodeget.yaml -o plan.json'],
    [/backup\.yaml/, 'ngkv export -o backup.yaml'],
    [/ diff |export global/, 'ngkv export global -o nodeget.yaml --yes'],
    [/ undo| history/, 'ngkv limits set task 3d'],
    [/interval unset/, 'ngkv snapshot-interval set 5m'],
    [/ doctor --fix/, 'ngkv key set @oslo-1 metadata_region no --type string --no-validate'],
    [/context add prod/, 'rm -rf config'],
    [
      /context (use|remove)/,
      'for name in prod lab; do ngkv context add $name --url $NODEGET_URL --force; done',
    ],
  ].flatMap(([pattern, script]) => (pattern.test(example) ? script : []));
  if (before.length > 0)
    expect(await shell(ngkv, before.join('\n'), env)).toMatchObject({ code: 0 });
  const isWrite = ({ method, params: { sql } }) =>
    (sql ? Object.values(METHODS).find((each) => each.sql === sql) : METHODS[method]).effect !==
    'reads';
  const already = proxy.methods().length;
  return { server, env, writes: () => proxy.requests.flat().slice(already).filter(isWrite) };
}

sandboxTest.for(COMMANDS)(
  'the examples of %s work, and write only for real',
  async ([, command], { ngkv }) => {
    const canWrite = Boolean(command.options?.includes(DRY_RUN));
    let written = 0;
    for (const example of examplesOf(command)) {
      const { env, writes } = await stage(ngkv, example);
      const line = example.replace(/ +#.*/, '');
      if (canWrite) {
        const dry = await shell(ngkv, line.replace(/( >.*)?$/, ' --dry-run --yes$1'), env);
        expect(
          { isRun: [0, 8].includes(dry.code), writes: writes() },
          `${example}\n${dry.stderr}`,
        ).toEqual({ isRun: true, writes: [] });
      }
      const { code, stderr } = await shell(ngkv, line, env);
      expect(/--exit-code| doctor/.test(example) ? [0, 8] : [0], `${example}\n${stderr}`).toContain(
        code,
      );
      if (canWrite && writes().length === 0)
        await shell(ngkv, `${line.replace(' --dry-run', '')} --yes`, env);
      written += writes().length;
    }
    // Otherwise the dry runs above would prove nothing.
    if (canWrite) expect(written).toBeGreaterThan(0);
    else expect(written).toBe(0);
  },
);

const MASKED = COMMANDS.filter(([path]) => !/ (key get|sandbox)$/.test(path));

sandboxTest.for(MASKED)("%s never shows the connection's secret", async ([, command], { ngkv }) => {
  for (const [i, example] of examplesOf(command)
    .filter((each) => !/--secrets/.test(each))
    .entries()) {
    const { server, env } = await stage(ngkv, example);
    server.sandbox.tokens.create({ token_limit: [], username: 'admin', password: PASSWORD }, true);
    const spoilt = {
      [`k-${PASSWORD}`]: 1,
      title: PASSWORD,
      config: { retries: PASSWORD },
      metadata_tags: ['prod', PASSWORD],
    };
    const everywhere = Object.keys(await server.dump()).map((namespace) => [namespace, spoilt]);
    await server.seed({ ...Object.fromEntries(everywhere), [`ns-${PASSWORD}`]: {} });
    const login = {
      ...env,
      NODEGET_TOKEN: undefined,
      NODEGET_TOKEN_FILE: ngkv.file('login', `admin|${PASSWORD}`),
    };
    for (const flags of i === 0 ? ['--verbose', '--json'] : ['']) {
      const line = example.replace(/ +#.*/, '').replace(/( >.*)?$/, ` ${flags}$1`);
      const { code, stdout, stderr } = await shell(ngkv, line, login);
      expect(stdout + stderr, line).not.toContain(PASSWORD);
      expect(code, `${line}\n${stderr}`).not.toBe(1);
      expect(stderr).not.toMatch(/Unknown option|does not accept/);
    }
  }
});
