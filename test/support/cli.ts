import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseJson } from '../../src/core/values/json';
import { NGKV } from './build';

export { heapLimit, IS_EXECUTABLE, NGKV, NGKV_IN_SHELL, ROOT } from './build';

/** ngkv with its arguments, which are a list, or a string that is split at spaces. */
export function ngkvWith(words: string | string[]) {
  return [...NGKV, ...(Array.isArray(words) ? words : words.split(' '))];
}

/**
 * Starts a program. `done` gives its exit code and output; `json` and `error` parse stdout and
 * stderr on demand.
 */
export function start(command: string, words: string[], { stdin = '', ...options } = {}) {
  const child = spawn(command, words, options);
  const seen = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name]?.setEncoding('utf8').on('data', (text) => {
      seen[name] += text;
    });
  }
  child.stdin?.on('error', () => {}).end(stdin);
  const done = new Promise((settle, fail) => {
    child.on('error', fail).on('close', (code, signal) => {
      const result = { code: code ?? signal, ...seen };
      Object.defineProperty(result, 'json', {
        get: () => (seen.stdout ? parseJson(seen.stdout) : undefined),
      });
      Object.defineProperty(result, 'error', {
        get: () => parseJson(seen.stderr.trim().split('\n').at(-1)).error,
      });
      settle(result);
    });
  });
  return { child, seen, done };
}

/**
 * A user with an empty home folder, which is also the working folder, and nothing of this machine's
 * environment.
 */
export function newUser(server?: { url: string; token: string }) {
  const home = mkdtempSync(join(tmpdir(), 'ngkv-test-'));
  const env = {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    HOME: home,
    TMPDIR: home,
    XDG_CONFIG_HOME: join(home, 'config'),
    XDG_STATE_HOME: join(home, 'state'),
    LANG: 'C.UTF-8',
    TZ: 'UTC',
    NODEGET_URL: server?.url,
    NODEGET_TOKEN: server?.token,
  };
  /**
   * Words are a list, or a string that is split at spaces. A variable set to `undefined` is unset.
   */
  const begin = (words: string | string[], options = {}) => {
    const [command, ...rest] = ngkvWith(words);
    return start(command, rest, { cwd: home, ...options, env: { ...env, ...options.env } });
  };

  return Object.assign((words: string | string[], options = {}) => begin(words, options).done, {
    home,
    env,
    start: begin,
    /** Writes a file under the home folder, and returns its name. */
    file(name: string, content: string | Uint8Array, mode?: number) {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(join(home, name), content, { mode });
      return name;
    },
    remove: () => rmSync(home, { recursive: true, force: true }),
  });
}
