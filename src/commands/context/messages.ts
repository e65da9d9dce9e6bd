import { messages } from '../../core/language';
import { quote } from '../../core/values/text';

type Name = { name: string };
type Context = { name: string; url: string };

export const msg = messages('context', {
  needsUrl: 'A context needs --url.',
  invalidName: "A context's name is made of letters, digits and _ . @ -",
  exists: ({ name }: Name) => `The context ${quote(name)} already exists.`,
  askToken: 'Token (empty for none)',
  untrusted: ({ url }: { url: string }) =>
    `${url} has a certificate that this machine does not trust.`,
  certificate: ({ names, until }: { names?: string; until: string }) =>
    `It is for ${names ?? 'no name'}, until ${until}. Its SHA-256 fingerprint is:`,
  compare: 'Compare it, on the server, with: openssl x509 -noout -fingerprint -sha256 -in FILE',
  askToPin: 'Pin it, so that this context trusts only this certificate?',
  nothingSaved: 'Nothing was saved.',
  askToSave: 'Save the context anyway?',
  saved: ({ name, url }: Context) => `Saved ${name} (${url}).`,
  savedWithoutToken: ({ name, url }: Context) =>
    `Saved ${name} (${url}) with no token, so it will use NODEGET_TOKEN.`,
  isCurrent: 'It is the current context; try: ngkv status',
  switchTo: ({ command }: { command: string }) => `Switch to it: ${command}`,
  nowUsing: ({ name, url }: Context) => `Now using ${name} (${url}).`,
  removed: ({ name }: Name) => `Removed ${name}.`,
  noneCurrent: 'No context is current now.',
  overridden: ({ variable }: { variable: string }) =>
    `${variable} is set, and overrides the current context.`,
  none: 'No context is saved. Add one: ngkv context add NAME --url URL',
  nameTitle: 'name',
  tokenTitle: 'token',
  currentTitle: 'current',
  hasToken: 'saved',
});
