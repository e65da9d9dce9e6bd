import { readJson } from '../../core/conventions/free-values';
import { type Reading, readValue, typeFor } from '../../core/conventions/values';
import { CliError, usageError } from '../../core/errors';
import type { Pointer } from '../../core/values/pointer';
import { ngkvCommand, quote } from '../../core/values/text';
import { type Plan, pathOf } from '../../plan/model';
import type { Session } from '../session';

export function assertKey(key: string): void {
  if (!key.includes('*')) return;
  throw usageError(
    `A key cannot hold a *: ${quote(key)}.`,
    'To reach many keys, give their prefix: `key list NS PREFIX`, `key del NS --prefix PREFIX`.',
  );
}

export function assertPrefix(prefix: string): void {
  if (prefix.includes('*'))
    throw usageError(
      `A prefix is plain text, not a pattern: ${quote(prefix)}.`,
      'Leave out the *.',
    );
}

export interface Typing {
  ns: string;
  key: string;
  type?: 'string' | 'json';
  path?: Pointer;
}

/** What text means as the value of this key, or of a member of it. */
export function readTyped({ ns, key, type, path }: Typing, text: string): Reading {
  if (type) return { value: type === 'string' ? text : readJson(text) };
  // Conventional keys that have members, such as the tags, hold only text in them.
  if (path && typeFor(ns, key)) return { value: text };
  try {
    return readValue(typeFor(ns, key), text);
  } catch (error) {
    throw error instanceof CliError
      ? usageError(`${pathOf({ namespace: ns, key })}: ${error.message}`, error.hint)
      : error;
  }
}

/** `--create-ns` must not turn an agent's name into a namespace that nothing reads. */
export async function assertNoAgentsName(session: Session, { changes }: Plan): Promise<void> {
  for (const { namespace } of changes.filter(({ op }) => op === 'create-namespace')) {
    const hint = await (await import('../at-names')).agentHint(session, namespace);
    if (!hint) continue;
    const create = ngkvCommand('ns create', [namespace]);
    throw usageError(
      `There is no namespace ${quote(namespace)}. ${hint}`,
      `To make one all the same: ${create}`,
    );
  }
}
