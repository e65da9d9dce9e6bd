import { isPrivate } from '../../core/conventions/catalogue';
import { holdsSecret } from '../../core/conventions/secret-signs';
import type { Secrets } from '../../core/conventions/secrets';
import { typeFor } from '../../core/conventions/values';
import { invalidInput } from '../../core/errors';
import { inEnglish, type Message } from '../../core/language';
import { at } from '../../core/messages';
import { type Json, plain, toJson } from '../../core/values/json';
import { escapeDocument } from '../../core/values/text';
import { type Change, type Place, type Plan, pathOf, type Risk, risk } from '../../plan/model';
import type { Client } from '../../server/client';
import type { Manifest, ManifestKey } from '../manifests/manifest';
import { PLAN_VERSION, type SavedChange, type SavedPlan } from './format';
import { msg } from './messages';

// A plan is read by many: in a CI artifact, a job's log or a pull request. So it holds no secret, no
// private value, and no hash of either.

type Source = Pick<ManifestKey, 'origin' | 'deliberate' | 'template' | 'usesFile'>;

function isWithheld(
  { namespace, key = '' }: Place,
  value: Json | undefined,
  secrets: Secrets,
): boolean {
  return (
    value !== undefined && (isPrivate(namespace, key) || secrets.covers(namespace, key, value))
  );
}

/** Where the manifest gave this key its value. */
function sourceOf({ namespaces, unset }: Manifest, { namespace, key = '' }: Place): Source {
  return (
    namespaces.get(namespace)?.keys.get(key) ??
    unset.find((each) => each.namespace === namespace && each.key === key) ??
    {}
  );
}

/** A key that is set from `!env` held a secret before too, whatever that looks like. */
function lacksOldValue(change: Change, { template }: Source, secrets: Secrets): boolean {
  const { before, before_unknown } = change;
  if (before_unknown) return true;
  return before !== undefined && (template !== undefined || isWithheld(change, before, secrets));
}

export function uncheckedRisks(keys: Place[]): Risk[] {
  return keys.length > 0
    ? [risk('unchecked', msg.unchecked({ paths: keys.map(pathOf) }), keys)]
    : [];
}

/** Both making and applying a saved plan are done in CI, whose log many can read. */
export function maskingPrivate(changes: Change[]): Change[] {
  return changes.map((change) =>
    isPrivate(change.namespace, change.key ?? '') ? { ...change, secret: true } : change,
  );
}

/** The plan as its reviewer gets it: private values masked, and the keys that cannot be checked a risk. */
export function forReview(plan: Plan, manifest: Manifest, secrets: Secrets): Plan {
  const unchecked = plan.changes.filter((each) =>
    lacksOldValue(each, sourceOf(manifest, each), secrets),
  );
  return {
    ...plan,
    changes: maskingPrivate(plan.changes),
    risks: [...plan.risks, ...uncheckedRisks(unchecked)],
  };
}

/** Why a change cannot stand in a file that anyone may read. */
function problemOf(
  change: Change,
  { template, usesFile }: Source,
  secrets: Secrets,
): Message | undefined {
  if (secrets.areIn(pathOf(change))) return msg.secretName;
  if (!template) return isWithheld(change, change.after, secrets) ? msg.notFromEnv : undefined;
  // The rest of a value with `!env` in it stands in the manifest for all to see, unless a file gave it.
  const leaks = usesFile || holdsSecret(template.value) || secrets.areKnownIn(template.value);
  return leaks ? msg.notFromEnv : undefined;
}

function savedChange(change: Change, source: Source, secrets: Secrets): SavedChange {
  const { op, namespace, key, before, after } = change;
  if (key === undefined) return { op: 'create-namespace', namespace };
  const old = lacksOldValue(change, source, secrets)
    ? { before_unknown: true as const }
    : { before };
  if (op === 'delete') return { op, namespace, key, ...old };
  if (source.template) return { op: 'set', namespace, key, ...old, after_env: source.template };
  const isDoubted =
    source.deliberate && typeFor(namespace, key)?.unitProblem?.(plain(after as Json));
  return {
    op: 'set',
    namespace,
    key,
    ...old,
    after: after as Json,
    deliberate: isDoubted ? true : undefined,
  };
}

/** The text of the file for a plan that `forReview` has made. Throws if it would hold a secret. */
export async function savedPlanText(
  plan: Plan,
  manifest: Manifest,
  client: Client,
): Promise<string> {
  const { secrets } = client;
  const problems = plan.changes.flatMap((change) => {
    const source = sourceOf(manifest, change);
    const problem = problemOf(change, source, secrets);
    if (!problem) return [];
    return source.origin
      ? at(source.origin, at(pathOf(change), problem))
      : at(pathOf(change), problem);
  });
  if (problems.length > 0) throw invalidInput(problems);
  const reliedOn = (plan.restsOn ?? [])
    .filter((each) => !isWithheld(each, each.before, secrets))
    .map(({ namespace, key = '', before }) => ({ namespace, key, value: before }));
  const saved: SavedPlan = {
    ngkv_plan: PLAN_VERSION,
    time: new Date(client.now()).toISOString(),
    server: client.url,
    server_uuid: await client.serverUuid(),
    names: plan.names,
    risks: plan.risks.map(({ code, message, keys = [] }) => ({
      code,
      message: secrets.mask(inEnglish(message)),
      keys,
    })),
    changes: plan.changes.map((each) => savedChange(each, sourceOf(manifest, each), secrets)),
    relies_on: reliedOn.length > 0 ? reliedOn : undefined,
  };
  return `${escapeDocument(toJson(saved, 2))}\n`;
}
