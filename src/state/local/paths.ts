import { isAbsolute, join } from 'node:path';
import { usageError } from '../../core/errors';
import type { Surroundings } from '../../core/surroundings';
import { msg } from './messages';

/**
 * Set by `ngkv sandbox` to a folder of its own, which stands in for the user's settings and
 * history.
 */
export const SANDBOX_VARIABLE = 'NGKV_SANDBOX';

export const SETTINGS_NAME = 'settings.json';

type Kind = 'config' | 'state';
const VARIABLES = { config: 'XDG_CONFIG_HOME', state: 'XDG_STATE_HOME' };

/** A relative path would put tokens under whatever the working folder is. */
function absolute(path: string | undefined): string | undefined {
  return path && isAbsolute(path) ? path : undefined;
}

/** The folder when no variable chooses another. */
export function usualFolder(surroundings: Surroundings, kind: Kind): string | undefined {
  const { env, platform } = surroundings;
  const home = absolute(
    platform === 'win32' ? surroundings.home() : (env.HOME ?? surroundings.home()),
  );
  if (!home) return undefined;
  const isConfig = kind === 'config';
  if (platform === 'darwin')
    return join(home, 'Library', isConfig ? 'Preferences' : 'Application Support', 'ngkv');
  if (platform !== 'win32') return join(home, isConfig ? '.config' : '.local/state', 'ngkv');
  return isConfig
    ? join(absolute(env.APPDATA) ?? join(home, 'AppData', 'Roaming'), 'ngkv', 'Config')
    : join(absolute(env.LOCALAPPDATA) ?? join(home, 'AppData', 'Local'), 'ngkv', 'Log');
}

function chosenFolder({ env }: Surroundings, kind: Kind): string | undefined {
  const base = absolute(env[VARIABLES[kind]]);
  return env[SANDBOX_VARIABLE] || (base && join(base, 'ngkv'));
}

/** `undefined` when there is no home folder, and so nothing to read. */
export function findFolder(surroundings: Surroundings, kind: Kind): string | undefined {
  return chosenFolder(surroundings, kind) ?? usualFolder(surroundings, kind);
}

/** Where settings, or the history and other state, are kept. */
export function folderFor(surroundings: Surroundings, kind: Kind): string {
  const folder = findFolder(surroundings, kind);
  if (folder) return folder;
  throw usageError(msg.noHome, msg.setHome({ variable: VARIABLES[kind] }));
}

/** Where 0.1.0 kept the history on macOS: among the logs, which cleaners empty. */
export function formerHistoryFolder(surroundings: Surroundings): string | undefined {
  if (surroundings.platform !== 'darwin' || chosenFolder(surroundings, 'state')) return undefined;
  const state = usualFolder(surroundings, 'state');
  return state && join(state, '../../Logs/ngkv/history');
}
