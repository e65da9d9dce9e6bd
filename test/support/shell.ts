import { NGKV_IN_SHELL, start } from './cli';

/**
 * Runs a script as this user, with `ngkv` defined, and stops at the first failure, in a pipe too.
 */
export function shell(ngkv, script, env = {}) {
  const prelude = `ngkv() { ${NGKV_IN_SHELL} "$@"; }`;
  return start('bash', ['-eo', 'pipefail', '-c', `${prelude}\n${script}`], {
    cwd: ngkv.home,
    env: { ...ngkv.env, ...env },
  }).done;
}
