import { messages } from '../../core/language';
import { quote } from '../../core/values/text';

type Path = { path: string };
type Failure = { path: string; reason: string };

export const msg = messages('local', {
  noServer: 'No server is set.',
  howToSetServer:
    'Save one with `ngkv context add NAME --url URL`, or set NODEGET_URL and NODEGET_TOKEN. To try ngkv without a server: ngkv sandbox --demo',
  noSuchContext: ({ name }: { name: string }) => `There is no context ${quote(name)}.`,
  listContexts: 'List them: ngkv context list',
  noContextsInSandbox: 'Saved contexts cannot be reached from inside a sandbox.',
  urlIgnored: 'NODEGET_URL is ignored inside a sandbox. To reach another server, pass --url.',
  emptyVariable: ({ variable }: { variable: string }) => `${variable} is empty.`,
  setOrUnset: ({ context }: { context: string }) =>
    `Give it a value, or unset it to use the context ${context}.`,

  noToken: 'No token is set.',
  howToSetToken:
    'Set NODEGET_TOKEN or NODEGET_TOKEN_FILE, pass --token-file, or save one with `ngkv context add`.',
  emptyToken: 'The token is empty.',
  notAToken: 'That is not a NodeGet token.',
  tokenForms: 'A token is one line: KEY:SECRET or USERNAME|PASSWORD.',
  tokenAsPath: 'Cannot read the token file, whose name looks like a token itself.',
  giveTokenPath: 'Give the path of a file that holds the token, or set NODEGET_TOKEN.',
  tokenIgnored: ({ context }: { context: string }) =>
    `NODEGET_TOKEN is not used: the context ${context} has its own token. To use another, pass --token-file.`,
  noCertificate: ({ path }: Path) => `${path} holds no certificate.`,
  givePem: '--ca-file takes a PEM file, with BEGIN CERTIFICATE lines.',

  noHome: 'HOME is empty or a relative path.',
  setHome: ({ variable }: { variable: string }) => `Set HOME or ${variable} to a full path.`,
  cannotWrite: ({ path, reason }: Failure) => `Cannot write ${path}: ${reason}.`,
  checkFolder:
    'What was there before is unchanged. Check the folder and its free space, or name another file.',
  moveSettings: 'Set XDG_CONFIG_HOME to a folder that can be written.',
  settingsUnreadable: ({ path, reason }: Failure) =>
    `Cannot use the settings in ${path}: ${reason}.`,
  settingsNotJson: ({ path }: Path) => `Cannot use the settings in ${path}: it is not valid JSON.`,
  settingsTooNew: ({ path }: Path) => `Cannot use the settings in ${path}: a newer ngkv wrote it.`,
  settingsDamaged: ({ path }: Path) => `Cannot use the settings in ${path}: it is damaged.`,
  repairSettings: 'Repair that file, or move it away to start with empty settings.',
});
