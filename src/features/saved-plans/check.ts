import type { Secrets } from '../../core/conventions/secrets';
import { CliError, catching, invalidInput } from '../../core/errors';
import type { Message, Text } from '../../core/language';
import { at, common, sentences } from '../../core/messages';
import type { Environment } from '../../core/surroundings';
import { unique } from '../../core/values/collections';
import { sameValue } from '../../core/values/json';
import {
  type Change,
  type Intent,
  type Place,
  type Plan,
  pathOf,
  placeId,
  set,
} from '../../plan/model';
import { pathByName } from '../../plan/names';
import { stateOf } from '../../plan/plan';
import type { Client } from '../../server/client';
import { sameServer } from '../../server/endpoint';
import { deniedRead } from '../../server/read-errors';
import type { Snapshot } from '../../server/snapshot';
import { fillTemplate } from '../manifests/env-template';
import { hideVariables } from '../manifests/manifest';
import type { SavedChange, SavedPlan } from './format';
import { msg } from './messages';
import { maskingPrivate, uncheckedRisks } from './save';

// A saved plan is applied by making a fresh plan from its changes, which validates them and finds
// their risks again, and by refusing whatever in that plan nobody has reviewed.

const placeKey = ({ namespace, key }: Place): string => placeId(namespace, key);

function refusal(why: Message, details?: Text[]): CliError {
  return new CliError('refused', sentences(why, common.nothingChanged), msg.planAgain, details);
}

/** What the plan asks for, with its `!env` values read now. */
export function intentsOf(
  saved: SavedPlan,
  origin: Text,
  env: Environment,
  secrets: Secrets,
): Intent[] {
  const problems: Message[] = [];
  const intents = saved.changes.flatMap((change): Intent | [] => {
    if (change.op === 'create-namespace') return { ...change, origin };
    const { namespace, key } = change;
    if (change.op === 'delete') return { op: 'delete', namespace, key };
    if ('after' in change)
      return set(namespace, key, { value: change.after, deliberate: change.deliberate, origin });

    const problem = (why: Message): [] => {
      problems.push(at(origin, at(pathOf(change), why)));
      return [];
    };
    const names = Object.values(change.after_env.variables);
    const textOf = (name: string): string => (Object.hasOwn(env, name) && env[name]) || '';
    const missing = names.find((name) => textOf(name) === '');
    if (missing !== undefined) return problem(msg.unsetVariable({ name: missing }));
    hideVariables(names.map(textOf), secrets);
    const reading = catching(
      () => fillTemplate(change, change.after_env, textOf),
      // The reason would quote the secret.
      () => problem(msg.invalidVariable),
    );
    return reading ? set(namespace, key, { ...reading, secret: true, origin }) : [];
  });
  if (problems.length > 0) throw invalidInput(problems);
  return intents;
}

/** Checked before the token is sent anywhere. Copies of a server share its UUID, but not this. */
export function assertSameAddress(saved: SavedPlan, client: Client): void {
  if (!sameServer(saved.server, client.url))
    throw refusal(msg.otherAddress({ planned: saved.server, server: client.url }));
}

export async function assertSameUuid(saved: SavedPlan, client: Client): Promise<void> {
  if (saved.server_uuid !== (await client.serverUuid()))
    throw refusal(msg.otherUuid({ server: client.url }));
}

function isUnchecked(change: SavedChange | undefined): boolean {
  return change !== undefined && 'key' in change && change.before_unknown === true;
}

/**
 * Throws unless each change that is still to be made finds what the plan found. A key that already
 * holds its new value is not among them, so a plan that was applied in part can be finished.
 */
function assertUnchanged(
  plan: Plan,
  saved: SavedPlan,
  snapshot: Snapshot,
  retired: Set<string>,
): void {
  const planned = new Map(saved.changes.map((each) => [placeKey(each), each]));
  const wasThere = new Set(
    saved.changes.flatMap((each) => ('key' in each && !isUnchecked(each) ? each.namespace : [])),
  );
  const unread = plan.changes.filter(
    (each) => each.before_unknown && !isUnchecked(planned.get(placeKey(each))),
  );
  if (unread.length > 0)
    throw deniedRead(msg.cannotCheck({ count: unread.length }), unread.map(pathOf));

  function hasChanged(change: Change): boolean {
    const then = planned.get(placeKey(change));
    // A plan that could read nothing of a namespace could not see that it is missing either.
    if (!then) return wasThere.has(change.namespace) || retired.has(change.namespace);
    if (!('key' in then) || then.before_unknown) return false;
    // A token that may read a key only by its name takes a stored `null` for an absent key.
    const isUnsure =
      (then.before ?? null) === null && !snapshot.isCertain(then.namespace, then.key);
    return !sameValue(change.before, isUnsure ? undefined : then.before);
  }
  const touched = new Set(plan.changes.map(({ namespace }) => namespace));
  const moved = (saved.relies_on ?? []).filter(({ namespace, key, value }) => {
    const now = stateOf(snapshot, { op: 'set', namespace, key });
    return (
      touched.has(namespace) && !now.before_unknown && !sameValue(now.before ?? null, value ?? null)
    );
  });
  const changed = [...plan.changes.filter(hasChanged), ...moved].map((each) =>
    pathByName(snapshot, each),
  );
  if (changed.length > 0) throw refusal(msg.changedSince({ count: changed.length }), changed);
}

/** The plan approves each of its risks for the keys that it names, and nothing else. */
function assertRisksReviewed({ risks }: Plan, saved: SavedPlan): void {
  const reviewed = new Set(
    saved.risks.flatMap(({ code, keys }) => keys.map((each) => code + placeKey(each))),
  );
  const others = risks.filter(
    ({ code, keys }) => !keys?.every((each) => reviewed.has(code + placeKey(each))),
  );
  if (others.length === 0) return;
  throw refusal(
    msg.otherRisks({ codes: unique(others.map(({ code }) => code)) }),
    others.map(({ message }) => message),
  );
}

/** The fresh plan with all its risks, if it holds nothing that the saved one did not. */
export function reviewedPlan(
  fresh: Plan,
  saved: SavedPlan,
  snapshot: Snapshot,
  retired: Set<string>,
): Plan {
  assertUnchanged(fresh, saved, snapshot, retired);
  const unchecked = new Set(saved.changes.filter(isUnchecked).map(placeKey));
  const due = fresh.changes.filter((each) => unchecked.has(placeKey(each)));
  const risks = [...fresh.risks, ...uncheckedRisks(due)];
  const plan = { ...fresh, changes: maskingPrivate(fresh.changes), risks };
  assertRisksReviewed(plan, saved);
  return plan;
}
