import { join } from 'node:path';
import envPaths from 'env-paths';

/** Set by `ngkv sandbox` to a folder of its own, which stands in for the user's settings and history. */
export const SANDBOX_VARIABLE = 'NGKV_SANDBOX';

export const SETTINGS_NAME = 'settings.json';

function folder(variable: string, kind: 'config' | 'log'): string {
  const sandbox = process.env[SANDBOX_VARIABLE];
  const base = process.env[variable];
  return sandbox || (base ? join(base, 'ngkv') : envPaths('ngkv', { suffix: '' })[kind]);
}

export function settingsFile(): string {
  return join(folder('XDG_CONFIG_HOME', 'config'), SETTINGS_NAME);
}

export function historyFolder(): string {
  return join(folder('XDG_STATE_HOME', 'log'), 'history');
}
