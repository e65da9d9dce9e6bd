// Runs the everyday commands once against a sandbox, and saves the code that V8 compiled for them.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import v8 from 'node:v8';
import { seedDemo } from '../src/sandbox/demo';
import { Sandbox } from '../src/sandbox/sandbox';

const { launch, saveCaches }: typeof import('../src/cli/startup/launch') = require(
  join(process.cwd(), 'dist/launch.js'),
);

async function warm(folder: string): Promise<void> {
  const sandbox = new Sandbox({ now: Date.now, uptime: () => performance.now() });
  seedDemo(sandbox);
  const url = await sandbox.listen();
  process.env = {
    NODEGET_URL: url,
    NODEGET_TOKEN: sandbox.tokens.root,
    XDG_CONFIG_HOME: folder,
    XDG_STATE_HOME: folder,
  };
  const [manifest, sheet] = [join(folder, 'all.yaml'), join(folder, 'all.csv')];
  const commands = [
    ['--help'],
    ['key', 'set', 'global', 'database_limit_task', '7d'],
    ['key', 'set', 'global', 'note', '{"a": 1}', '--json'],
    ['key', 'get', 'global', 'note'],
    ['key', 'list', 'global', '--values'],
    ['key', 'del', 'global', 'note'],
    ['agent', 'list'],
    ['agent', 'meta', 'set', 'oslo-1', '--price', '5'],
    ['agent', 'export', '-o', sheet],
    ['agent', 'import', sheet],
    ['limits', 'get'],
    ['export', '-o', manifest],
    ['apply', manifest],
    ['__complete', 'key', ''],
  ];
  for (const words of commands) await launch(words);
  // Once more as in CI: a token file, and a proxy that the server is not behind.
  writeFileSync(join(folder, 'token'), sandbox.tokens.root);
  Object.assign(process.env, { HTTP_PROXY: url });
  await launch(['ns', 'list', '--token-file', join(folder, 'token')]);
  sandbox.close();
  saveCaches();
}

// A cache is valid only under the flags that it was made with, and ngkv starts with the defaults.
v8.setFlagsFromString = () => {};
const folder = mkdtempSync(join(tmpdir(), 'ngkv-build-'));
warm(folder).finally(() => rmSync(folder, { recursive: true }));
