import type { Intent } from '../../changes/model';
import { usageError } from '../../errors';
import { readManifests } from '../../manifests/manifest';
import { Grants, type TokenLimit } from '../../nodeget/permissions';
import { THEME_TOKENS } from '../../tokens/dependants';
import { assertNameable, limitsFor, type Purpose } from '../../tokens/rights';
import { showPath } from '../../values/text';
import { scopeFor } from '../scope';
import type { Session } from '../session';
import type { update } from './token';

type Input = Omit<NonNullable<typeof update.input>, 'key'>;

export interface Needs {
  /** The namespaces that must exist, since only the super token creates one. */
  intents: Intent[];
  limits(purpose: Purpose): TokenLimit[];
}

export async function needsOfManifests(session: Session, input: Input): Promise<Needs> {
  if (!input.for) throw usageError('Name the manifests with --for FILE.');
  const scope = await scopeFor(session, input);
  const { surroundings } = session;
  const source = { surroundings, encoding: input.encoding, withoutEnv: true };
  const manifest = await readManifests(input.for, scope, source);
  assertNameable(manifest);
  return {
    intents: [...manifest.namespaces].map(([namespace, { origin }]) => ({
      op: 'create-namespace',
      namespace,
      origin,
    })),
    limits: (purpose) => limitsFor(manifest, scope, purpose),
  };
}

/** A right to every key reaches the secrets beside the manifest's keys, which is easy to miss. */
export function secretsNotes(limits: TokenLimit[]): string[] {
  const { namespace, key } = THEME_TOKENS;
  if (!new Grants(limits).allows('kv', 'read', { kv_namespace: namespace }, key)) return [];
  return [
    `This token can read secrets such as ${showPath(namespace, key)}, so guard it as you do those.`,
  ];
}
