import { type OwnSecret, ownSecret, Secrets } from '../../core/conventions/secrets';
import { isContainer, isNumeric, type Json, parseNumber } from '../../core/values/json';
import type { Change } from '../../plan/model';
import type { Entry } from './entry';

// The history never keeps the connection's own token. Placeholders stand where it was.

function placeholders(id: string): Record<'token' | 'password' | 'number', string> {
  return {
    token: `{{token of ${id}}}`,
    password: `{{password of ${id}}}`,
    number: `{{password of ${id} as a number}}`,
  };
}

/**
 * Tells whether a later run has the same secret. The token's key does not: it stays when the secret
 * is rolled, and is the same for a user name and password. Slow and short, so of little use for
 * guessing.
 */
async function checkOf({ text }: OwnSecret, id: string): Promise<string> {
  return (await import('node:crypto')).scryptSync(text, id, 4).toString('hex');
}

/** The value with each string, number and member's name passed through `swap`. */
function swapIn(value: Json, swap: (leaf: Json) => Json): Json {
  if (!isContainer(value)) return swap(value);
  if (Array.isArray(value)) return value.map((item) => swapIn(item, swap));
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => [swap(name), swapIn(member, swap)]),
  );
}

function swapChange(change: Change, swap: (leaf: Json) => Json): Change {
  const { namespace, key, before, after } = change;
  const swapped = [namespace, key, before, after].map((part) =>
    part === undefined ? part : swapIn(part, swap),
  );
  return {
    ...change,
    namespace: swapped[0] as string,
    key: swapped[1] as string,
    before: swapped[2],
    after: swapped[3],
  };
}

/** The changes as entry `id` may keep them. */
export async function withoutToken(
  changes: Change[],
  id: string,
  token: string,
): Promise<Pick<Entry, 'token_check' | 'changes'>> {
  const secret = ownSecret(token);
  const marks = placeholders(id);
  const own = new Secrets();
  own.hideToken(token);
  function hide(leaf: Json): Json {
    if (isNumeric(leaf)) return String(leaf) === secret.weak?.password ? marks.number : leaf;
    if (typeof leaf !== 'string') return leaf;
    const parts = leaf.split(secret.text);
    return parts
      .map((part) => (secret.weak ? part.replace(secret.weak.pattern, marks.password) : part))
      .join(marks.token);
  }
  const holdsIt = ({ namespace, key, before, after }: Change): boolean =>
    [namespace, key, before, after].some((part) => part !== undefined && own.areKnownIn(part));

  if (!changes.some(holdsIt)) return { changes };
  return {
    token_check: await checkOf(secret, id),
    changes: changes.map((change) =>
      holdsIt(change) ? { ...swapChange(change, hide), secret: true } : change,
    ),
  };
}

/**
 * The changes as they were made. Those that held the writer's token are whole again only with that
 * token, so with any other there is no result.
 */
export async function withToken(
  { id, token_check, changes }: Entry,
  token: string,
): Promise<Change[] | undefined> {
  if (token_check === undefined) return changes;
  const secret = ownSecret(token);
  if ((await checkOf(secret, id)) !== token_check) return undefined;
  const marks = placeholders(id);
  const password = secret.weak?.password ?? '';
  function restore(leaf: Json): Json {
    if (leaf === marks.number) return parseNumber(password);
    if (typeof leaf !== 'string') return leaf;
    return leaf.split(marks.token).join(secret.text).split(marks.password).join(password);
  }
  return changes.map((change) => swapChange(change, restore));
}
