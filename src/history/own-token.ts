import type { Change } from '../changes/model';
import { CliError } from '../errors';
import { secretOf } from '../nodeget/endpoint';
import { asInJson, bare, isObject, type Json } from '../values/json';
import type { Entry } from './entry';

/** Stands where a name or a value held the connection's own token, which the history never keeps. */
function placeholder(id: string): string {
  return `{{token of ${id}}}`;
}

/**
 * Tells whether a later run has the same secret. The token's key does not: it stays when the secret is rolled, and
 * is the same for a user name and password. Slow and short, so that it is of little use for guessing.
 */
function checkOf(secret: string, id: string): string {
  return process.getBuiltinModule('node:crypto').scryptSync(secret, id, 4).toString('hex');
}

function swapIn(value: Json, from: string, to: string): Json {
  const swap = (part: Json): Json => swapIn(part, from, to);
  if (typeof value === 'string') return value.split(from).join(to);
  if (Array.isArray(value)) return value.map(swap);
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).map((member) => member.map(swap)))
    : value;
}

/** The change with one text swapped for another throughout its names and values; the same object if it holds none. */
function swapText(change: Change, from: string, to: string): Change {
  const { namespace, key, before, after } = change;
  const holds = (part: Json = ''): boolean =>
    bare(part).includes(typeof part === 'string' ? from : asInJson(from));
  if (![namespace, key, before, after].some(holds)) return change;
  const swapped = swapIn({ namespace, key, before, after } as Json, from, to) as Partial<Change>;
  return { ...change, ...swapped, secret: true };
}

/** The changes as entry `id` may keep them. */
export function withoutToken(
  changes: Change[],
  id: string,
  token: string,
): Pick<Entry, 'token_check' | 'changes'> {
  const secret = secretOf(token);
  const kept = changes.map((change) => swapText(change, secret, placeholder(id)));
  return {
    token_check: kept.some((change, i) => change !== changes[i]) ? checkOf(secret, id) : undefined,
    changes: kept,
  };
}

/** The changes as they were made. Those that held the writer's token are whole again only with that token. */
export function withToken({ id, token_key, token_check, changes }: Entry, token: string): Change[] {
  if (token_check === undefined) return changes;
  const secret = secretOf(token);
  if (checkOf(secret, id) === token_check)
    return changes.map((change) => swapText(change, placeholder(id), secret));
  throw new CliError(
    'denied',
    `${id} changed a value that holds the token it was made with, which the history does not keep.`,
    `Undo it with that token (its key is ${token_key}), given in the same form and with the same secret.`,
  );
}
