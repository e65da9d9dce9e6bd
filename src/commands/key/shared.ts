import { readJson } from '../../core/conventions/free-values';
import { type Reading, readValue, typeFor } from '../../core/conventions/values';
import { CliError, usageError } from '../../core/errors';
import { at, sentences } from '../../core/messages';
import type { Pointer } from '../../core/values/pointer';
import { ngkvCommand } from '../../core/values/shell';
import { type Plan, pathOf } from '../../plan/model';
import { NoSuchNamespace } from '../../server/read-errors';
import type { Session } from '../session';
import { msg } from './set.messages';

export function assertKey(key: string): void {
  if (!key.includes('*')) return;
  throw usageError(msg.starInKey({ key }), msg.usePrefix);
}

export function assertPrefix(prefix: string): void {
  if (prefix.includes('*')) throw usageError(msg.starInPrefix({ prefix }), msg.leaveOutStar);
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
      ? usageError(at(pathOf({ namespace: ns, key }), error.text), error.hint)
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
      sentences(new NoSuchNamespace(namespace).text, hint),
      msg.createAnyway({ command: create }),
    );
  }
}
