import { invalidInput, usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import { showPath } from '../../core/values/text';
import {
  assertNoneRetired,
  atNameProblems,
  deletedAmong,
  retiredIn,
} from '../../features/manifests/agents';
import { loadLayers, manifestOf } from '../../features/manifests/layers';
import { leaveOutBootstrapMark } from '../../features/manifests/left-out';
import { onlyDeletes } from '../../features/manifests/manifest';
import { assertForServer } from '../../features/manifests/servers';
import { assertNameable, limitsFor, type Purpose } from '../../features/tokens/least-permissions';
import { THEME_TOKENS } from '../../features/tokens/themes';
import { type Intent, type Plan, type Risk, risk } from '../../plan/model';
import { Grants, type TokenLimit } from '../../server/permissions';
import type { Snapshot } from '../../server/snapshot';
import { scopeFor } from '../scope';
import type { Session } from '../session';
import { prepare } from '../writing/prepare';
import { msg } from './messages';
import type { update } from './token';

type Input = Omit<NonNullable<typeof update.input>, 'key'>;

export interface Needs {
  /** Plans the namespaces that are missing, since only the super token creates one. */
  plan(snapshot: Snapshot): Promise<Plan>;
  limits(purpose: Purpose): TokenLimit[];
}

/** Pruning reads whole namespaces, so that token cannot be kept from their secrets. */
export function readingRisks({ readOnly, prune }: Purpose): Risk[] {
  if (!readOnly || !prune) return [];
  return [risk('read-secrets', msg.readsSecrets)];
}

export async function needsOfManifests(session: Session, input: Input): Promise<Needs> {
  if (!input.for) throw usageError(msg.noManifests);
  const source = { surroundings: session.surroundings, encoding: input.encoding };
  const layers = await loadLayers(input.for, input.overlay, source);
  await assertForServer(layers.flat(), () => session.client());
  const scope = await scopeFor(session, { only: input.only, exclude: input.exclude });
  const manifest = manifestOf(layers, scope);
  leaveOutBootstrapMark(manifest, scope).forEach(session.note);
  assertNameable(manifest);
  const intents = [...manifest.namespaces]
    .filter(([, entry]) => !onlyDeletes(entry))
    .map(([namespace, { origin }]): Intent => ({ op: 'create-namespace', namespace, origin }));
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

/** Permission to read every key reaches the secrets beside the manifest's keys, which is easy to miss. */
export function secretsNotes(limits: TokenLimit[]): Message[] {
  const { namespace, key } = THEME_TOKENS;
  if (!new Grants(limits).allows('kv', 'read', { kv_namespace: namespace }, key)) return [];
  return [msg.canReadSecrets({ path: showPath(namespace, key) })];
}
