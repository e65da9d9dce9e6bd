import { messages } from '../core/language';
import { quote, showName, showPath } from '../core/values/text';

type Key = { namespace: string; key: string };
/** What the server said, which is always in English. */
type Said = { said: string };

/** What goes wrong although the server answers. Requests that get no answer are in `faults`. */
export const msg = messages('server', {
  invalidUrl: "The server's URL is not valid.",
  urlForms: 'Use https://HOST[:PORT], http://, wss://, ws:// or unix:/PATH.',
  loginInUrl: "The server's URL must not hold a user name or password.",
  putTokenInVariable: 'Put the token in NODEGET_TOKEN.',
  invalidProxy: ({ variable }: { variable: string }) =>
    `${variable} is not a proxy URL that ngkv can use.`,
  proxyForms:
    'Write it as http://[USER:PASSWORD@]HOST:PORT or socks5h://…, with the password percent-encoded.',

  deniedNamespace: ({ namespace }: { namespace: string }) =>
    `This token may not read namespace ${quote(namespace)}.`,
  deniedNamespaces: 'This token may not read these namespaces.',
  deniedKey: ({ namespace, key }: Key) =>
    `This token may not read ${showPath(namespace, key)}, which this command needs.`,
  mayNotRead: ({ path }: { path: string }) => `This token may not read ${path}.`,
  mayNotList: 'This token may not list namespaces.',
  seePermissions: 'See what this token may do: ngkv status',
  noSuchNamespace: ({ namespace }: { namespace: string }) =>
    `There is no namespace ${quote(namespace)}.`,
  listNamespaces: 'List them: ngkv ns list',
  noSuchKey: ({ namespace, key }: Key) =>
    `There is no key ${quote(key)} in ${showName(namespace)}.`,
  listKeys: ({ command }: { command: string }) => `List the keys: ${command}`,
  undecodable: ({ namespace, key }: Key) =>
    `${showPath(namespace, key)} holds a number too large for the server to read back from its database.`,
  replaceOrDelete: ({ command }: { command: string }) =>
    `Give it another value, or delete it: ${command}`,

  badToken: 'The server does not accept this token.',
  tokenForms:
    'A token is KEY:SECRET or USERNAME|PASSWORD; a password with a colon in it never works.',
  badSavedToken: ({ context }: { context: string }) =>
    `The server does not accept the token saved in the context ${context}.`,
  replaceSavedToken: ({ command }: { command: string }) =>
    `A saved token is used even when NODEGET_TOKEN is set. To replace it: ${command}`,
  tokenExpired: ({ when }: { when: string }) => `This token expired at ${when}.`,
  tokenNotYetValid: ({ when }: { when: string }) => `This token is not valid before ${when}.`,
  makeNewToken:
    "A token's dates cannot be changed. Make a new one in the dashboard, or with `ngkv token create`.",

  notFound: ({ said }: Said) => `${said}.`,
  createNamespace: 'Create it with the super token: ngkv ns create',
  databaseLocked: "The server's database is locked.",
  waitForDatabase: 'Wait until the server has finished its other work, then try again.',
  unstorable: ({ said }: Said) => `The database cannot store this: ${said}.`,
  postgresLimits:
    'PostgreSQL refuses \\u0000, and a namespace and key that together are over about 2,700 bytes.',
  notAllowed: ({ said }: Said) => `Not allowed: ${said}.`,
  badInput: ({ said }: Said) => `The server refused the input: ${said}.`,
  requestTooLarge: ({ url }: { url?: string }) =>
    `The request is too large for ${url ? `${url} (HTTP 413)` : 'the server'}.`,
  sizeLimits:
    "A proxy's limit is often 1 MiB (nginx: client_max_body_size); the server's is max_request_body_size.",
  replyTooLarge: 'The answer is larger than the server may send.',
  raiseReplyLimit: "Raise max_response_body_size in the server's configuration.",
  noSuchMethod: 'The server lacks a method that ngkv needs.',
  upgradeServer: 'Check that it runs a current version of NodeGet.',
  failed: ({ said }: Said) => `The server failed: ${said}.`,
  checkLog: "Check the server's log, then try again.",
});
