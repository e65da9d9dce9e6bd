import { namespaceProblem, writeProblem } from '../core/conventions/checks';
import type { Secrets } from '../core/conventions/secrets';
import { problemOf } from '../core/errors';
import type { Message, Text } from '../core/language';
import { assertStorable } from '../core/values/json';
import { msg } from './messages';
import type { Change, SetIntent } from './model';

// The checks of a write that need no server. Every plan makes them, and so does `ngkv validate`.

/** Why a key may not be given this value. */
export function setProblem(
  intent: SetIntent & { isPending?: boolean },
  { before, secret }: Pick<Change, 'before' | 'secret'>,
  secrets: Secrets,
  validate = true,
): Text | undefined {
  const { namespace, key, value } = intent;
  const problem = key.includes('*') ? msg.starInKey : problemOf(() => assertStorable(value));
  if (problem || !validate) return problem;
  if (before === undefined && secrets.areIn(key)) return msg.secretName;
  return writeProblem(namespace, key, intent, secret);
}

/** Why a namespace may not be created. */
export function newNamespaceProblem(namespace: string, secrets: Secrets): Message | undefined {
  return secrets.areIn(namespace) ? msg.secretName : namespaceProblem(namespace);
}
