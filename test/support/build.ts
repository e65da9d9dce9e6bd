import { join, resolve } from 'node:path';
import { shellCommand } from '../../src/core/values/shell';

export const ROOT = resolve(__dirname, '../..');
const LAUNCHER = join(ROOT, 'bin/ngkv.js');

/** The tests run the executable that this variable names, or else the npm package. */
const executable = process.env.NGKV_TEST_EXECUTABLE;
export const IS_EXECUTABLE = Boolean(executable);

/** The words that start the ngkv under test. */
export const NGKV = executable ? [resolve(executable)] : [process.execPath, LAUNCHER];
/** The same, quoted for a shell script. */
export const NGKV_IN_SHELL = shellCommand(...NGKV);

/**
 * The `env` of a run that has little memory. Node.js aborts when its heap passes the limit. The
 * executable's engine has no such limit, and only collects garbage as it would on a small machine.
 */
export function heapLimit(megabytes: number) {
  return IS_EXECUTABLE
    ? { BUN_JSC_forceRAMSize: String(megabytes * 2 ** 20) }
    : { NODE_OPTIONS: `--max-old-space-size=${megabytes}` };
}
