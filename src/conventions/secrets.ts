import { bare, type Json } from '../values/json';
import { ruleFor, SECRET_NAMESPACE } from './catalogue';
import { MARKER } from './namespaces';

export const MASK = '(secret)';

/** The secret half of a NodeGet token. Starting at the colon keeps the search quick in megabytes of base64. */
const TOKEN_SECRET = /:(?<=[A-Za-z0-9]{16}:)[A-Za-z0-9]{32}/g;
const SECRET_NAME = /(token|secret|password|passwd|api[_-]?key)$/i;

export function holdsToken(value: Json | undefined): boolean {
  return value !== undefined && bare(value).search(TOKEN_SECRET) >= 0;
}

export function maskTokens(text: string): string {
  return text.replace(TOKEN_SECRET, `:${MASK}`);
}

/** Whether a key is secret by its place, by its name or by what it holds. */
export function isSecret(namespace: string, key: string, value?: Json): boolean {
  if (namespace === SECRET_NAMESPACE && key !== MARKER) return true;
  return SECRET_NAME.test(key) || ruleFor(namespace, key)?.role === 'secret' || holdsToken(value);
}
