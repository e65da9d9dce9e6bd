import { invalidInput, usageError } from '../../core/errors';
import { showPath } from '../../core/values/text';
import {
  assertNoneRetired,
  atNameProblems,
  deletedAmong,
  retiredIn,
} from '../../features/manifests/agents';
import { leaveOutBootstrapMark } from '../../features/manifests/left-out';
import { readManifests } from '../../features/manifests/manifest';
import { THEME_TOKENS } from '../../features/tokens/dependants';
import { assertNameable, limitsFor, type Purpose } from '../../features/tokens/least-permissions';
import type { Intent, Plan } from '../../plan/model';
import { Grants, type TokenLimit } from '../../server/permissions';
import type { Snapshot } from '../../server/snapshot';
import { scopeFor } from '../scope';
import type { Session } from '../session';
import { prepare } from '../writing/prepare';
import type { update } from './token';

type Input = Omit<NonNullable<typeof update.input>, 'key'>;

export interface Needs {
  /** Plans the namespaces that are missing, since only the super token creates one. */
  plan(snapshot: Snapshot): Promise<Plan>;
  limits(purpose: Purpose): TokenLimit[];
}

/** Pruning reads whole namespaces, so that token cannot be kept from their secrets. */
export function readingRisks({ readOnly, prune }: Purpose): string[] {
  if (!readOnly || !prune) return [];
  return ["lets a read-only token read the secrets in the files' namespaces, as --prune needs"];
}

export async function needsOfManifests(session: Session, input: Input): Promise<Needs> {
  if (!input.for) throw usageError('Name the manifests with --for FILE.');
  const scope = await scopeFor(session, { only: input.only, exclude: input.exclude });
  const { surroundings } = session;
  const source = { surroundings, encoding: input.encoding, withoutEnv: true };
  const manifest = await readManifests(input.for, scope, source);
  leaveOutBootstrapMark(manifest, scope).forEach(session.note);
  assertNameable(manifest);
  const intents = [...manifest.namespaces].map(
    ([namespace, { origin }]): Intent => ({ op: 'create-namespace', namespace, origin }),
  );
  return {
    async plan(snapshot) {
      const [made, deleted] = await Promise.all([
        prepare(session, snapshot, intents, input),
        deletedAmong(manifest, snapshot.client),
      ]);
      const problems = input.validate === false ? [] : atNameProblems(manifest, snapshot);
      if (problems.length > 0) throw invalidInput(problems);
      assertNoneRetired(retiredIn(manifest, snapshot, deleted));
      return { ...made, risks: [...made.risks, ...readingRisks(input)] };
    },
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
