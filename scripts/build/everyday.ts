import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { seedDemo } from '../../src/sandbox/demo';
import { Sandbox } from '../../src/sandbox/sandbox';

type Run = (words: string[], env: Record<string, string>) => Promise<void>;

/**
 * Runs the everyday commands once against a sandbox, so that a build can learn which code they use.
 * Those that scripts call most come first.
 */
export async function runEverydayCommands(run: Run): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'ngkv-build-'));
  const sandbox = new Sandbox({ now: Date.now, uptime: () => performance.now() });
  try {
    seedDemo(sandbox);
    const env = {
      NODEGET_URL: await sandbox.listen(),
      NODEGET_TOKEN: sandbox.tokens.root,
      HOME: folder,
      XDG_CONFIG_HOME: folder,
      XDG_STATE_HOME: folder,
    };
    const [manifest, sheet] = [join(folder, 'all.yaml'), join(folder, 'all.csv')];
    const commands = [
      ['key', 'get', 'global', 'database_limit_task'],
      ['key', 'set', 'global', 'note', 'text'],
      ['key', 'set', 'global', 'note', '{"a": 1}', '--json'],
      ['key', 'get', 'global', 'note'],
      ['key', 'set', 'global', 'database_limit_task', '7d'],
      ['__complete', 'key', ''],
      ['--help'],
      ['key', 'list', 'global', '--values'],
      ['key', 'del', 'global', 'note'],
      ['agent', 'list'],
      ['agent', 'meta', 'set', 'oslo-1', '--price', '5'],
      ['agent', 'export', '-o', sheet],
      ['agent', 'import', sheet],
      ['limits', 'get'],
      ['export', '-o', manifest],
      ['apply', manifest],
    ];
    for (const words of commands) await run(words, env);
    await run(['key', 'set', 'global', 'note', 'text'], { ...env, NGKV_LANG: 'zh' });
    // Once more as in CI: a token file, and a proxy that the server is not behind.
    const token = join(folder, 'token');
    writeFileSync(token, sandbox.tokens.root);
    await run(['ns', 'list', '--token-file', token], { ...env, HTTP_PROXY: env.NODEGET_URL });
  } finally {
    sandbox.close();
    rmSync(folder, { recursive: true });
  }
}
