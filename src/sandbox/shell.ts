import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { delimiter, join } from 'node:path';
import spawn from 'cross-spawn';
import { errnoOf, reasonOf, usageError } from '../core/errors';
import type { Surroundings } from '../core/surroundings';
import { shellWords } from '../core/values/shell';
import { SANDBOX_CONTEXT } from '../state/local/connection';
import { OWNER_ONLY } from '../state/local/files';
import { languageOf } from '../state/local/language';
import { SANDBOX_VARIABLE, SETTINGS_NAME } from '../state/local/paths';
import type { Settings } from '../state/local/settings';
import type { TerminalUser } from '../ui/terminal/terminal-user';
import { msg } from './messages';

export interface SandboxAccess {
  url: string;
  token: string;
}

/** Variables that could lead out of the sandbox. */
const WAYS_OUT = /^(NGKV_CONTEXT|NODEGET_TOKEN_FILE|(https?|all|no)_proxy)$/i;

/** Gives the sandbox settings and a history of its own, and this very ngkv on the PATH. */
function furnish(
  surroundings: Surroundings,
  folder: string,
  { url, token }: SandboxAccess,
): NodeJS.ProcessEnv {
  const { env, self } = surroundings;
  const settings: Settings = {
    version: 1,
    current_context: SANDBOX_CONTEXT,
    contexts: [{ name: SANDBOX_CONTEXT, url, token }],
    config: {},
    language: languageOf(surroundings),
  };
  writeFileSync(join(folder, SETTINGS_NAME), JSON.stringify(settings), { mode: OWNER_ONLY });
  const bin = join(folder, 'bin');
  mkdirSync(bin);
  writeFileSync(join(bin, 'ngkv'), `#!/bin/sh\nexec ${shellWords(...self)} "$@"\n`, {
    mode: 0o700,
  });
  writeFileSync(join(bin, 'ngkv.cmd'), `@"${self.join('" "')}" %*\r\n`);
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !WAYS_OUT.test(name))),
    [SANDBOX_VARIABLE]: folder,
    // The saved language stands in for it, so that `config set language` works inside.
    NGKV_LANG: undefined,
    NODEGET_URL: url,
    NODEGET_TOKEN: token,
    PATH: bin + delimiter + env.PATH,
  };
}

/** Runs a command against the sandbox, and returns its exit code as a shell would give it. */
export async function runInside(
  person: TerminalUser,
  address: SandboxAccess,
  [command = '', ...words]: string[],
): Promise<number> {
  const { surroundings } = person.terminal;
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(surroundings.tmp(), 'ngkv-sandbox-'));
    // On Windows, Node.js by itself cannot start a .cmd file, which the sandbox's `ngkv` is.
    const child = spawn(command, words, {
      env: furnish(surroundings, folder, address),
      stdio: 'inherit',
    });
    for (const signal of ['SIGTERM', 'SIGHUP'] as const)
      surroundings.onSignal(signal, () => child.kill(signal));
    // A terminal sends Ctrl-C to the command itself.
    const forward = (): unknown => surroundings.stdin.isTTY || child.kill('SIGINT');
    const [code, signal] = await person.handlingInterrupts(forward, () => once(child, 'exit'));
    return code ?? 128 + constants.signals[signal as NodeJS.Signals];
  } catch (error) {
    throw usageError(
      folder && errnoOf(error) === 'ENOENT'
        ? msg.noSuchCommand({ command })
        : msg.cannotRun({ command, reason: reasonOf(error) }),
    );
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
