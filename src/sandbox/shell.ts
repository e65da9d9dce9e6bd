import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { Context } from '../cli/context';
import { errnoOf, reasonOf, usageError } from '../errors';
import { SANDBOX_CONTEXT } from '../local/connection';
import { OWNER_ONLY } from '../local/files';
import { SANDBOX_VARIABLE, SETTINGS_NAME } from '../local/paths';
import type { Settings } from '../local/settings';
import { shellCommand } from '../values/text';

export interface Address {
  url: string;
  token: string;
}

/** Variables that could lead out of the sandbox. */
const WAYS_OUT = /^(NGKV_CONTEXT|NODEGET_TOKEN_FILE|(https?|all|no)_proxy)$/i;

/** Gives the sandbox settings and a history of its own, and this very ngkv on the PATH. */
function furnish(folder: string, { url, token }: Address): NodeJS.ProcessEnv {
  const settings: Settings = {
    version: 1,
    current_context: SANDBOX_CONTEXT,
    contexts: [{ name: SANDBOX_CONTEXT, url, token }],
    config: {},
  };
  writeFileSync(join(folder, SETTINGS_NAME), JSON.stringify(settings), { mode: OWNER_ONLY });
  const [bin, launcher] = [join(folder, 'bin'), process.argv[1] as string];
  mkdirSync(bin);
  writeFileSync(
    join(bin, 'ngkv'),
    `#!/bin/sh\nexec ${shellCommand(process.execPath, launcher)} "$@"\n`,
    {
      mode: 0o700,
    },
  );
  writeFileSync(join(bin, 'ngkv.cmd'), `@"${process.execPath}" "${launcher}" %*\r\n`);
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !WAYS_OUT.test(name))),
    [SANDBOX_VARIABLE]: folder,
    NODEGET_URL: url,
    NODEGET_TOKEN: token,
    PATH: bin + delimiter + process.env.PATH,
  };
}

/** Runs a command against the sandbox, and returns its exit code as a shell would give it. */
export async function runInside(
  context: Context,
  address: Address,
  [command = '', ...words]: string[],
): Promise<number> {
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), 'ngkv-sandbox-'));
    const child = spawn(command, words, { env: furnish(folder, address), stdio: 'inherit' });
    for (const signal of ['SIGTERM', 'SIGHUP'] as const)
      process.on(signal, () => child.kill(signal));
    // A terminal sends Ctrl-C to the command itself.
    const forward = (): unknown => process.stdin.isTTY || child.kill('SIGINT');
    const [code, signal] = await context.handlingInterrupts(forward, () => once(child, 'exit'));
    return code ?? 128 + constants.signals[signal as NodeJS.Signals];
  } catch (error) {
    throw usageError(
      `Cannot run ${command}: ${folder && errnoOf(error) === 'ENOENT' ? 'there is no such command' : reasonOf(error)}.`,
    );
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
