import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ruleFor } from '../../core/conventions/catalogue';
import { Secrets } from '../../core/conventions/secrets';
import { CliError } from '../../core/errors';
import { unique } from '../../core/values/collections';
import type { Json } from '../../core/values/json';
import { placeId } from '../../plan/model';
import { type ScopeOptions, scopeOf } from '../../plan/scope';
import { serverRoot } from '../../server/endpoint';
import { msg as serverMsg } from '../../server/messages';
import { deniedRead } from '../../server/read-errors';
import { HIDDEN, type Snapshot } from '../../server/snapshot';
import { OWNER_ONLY_FOLDER } from '../local/files';
import { folderFor } from '../local/paths';
import { type Batch, batchesOf } from './changes';
import { Comparison } from './compare';
import { type Coverage, isSameKind, lastLooks, withLook } from './coverage';
import { folderPrefix, isAbandoned, trackingRoot } from './folder';
import { KnownState } from './known-state';
import { msg } from './messages';
import { forgetOwnWrites, isUnderWay, readOwnWrites } from './own-writes';
import { checkOf, type TrackedValue } from './tracked-value';

export interface Tracked {
  batches: Batch[];
  /** Nothing was known before. */
  isFirst: boolean;
  /** This is the first run with this token and scope, and the token could not read the whole scope. */
  isNewlyPartial: boolean;
  /** Makes what was read the new starting point. Call it once the batches are safely recorded. */
  commit(): void;
}

const UNDECODABLE: TrackedValue = { check: 'undecodable' };

async function trackingFolder({ client }: Snapshot): Promise<string> {
  const address = createHash('sha256').update(serverRoot(client.url)).digest('hex').slice(0, 12);
  const root = trackingRoot(folderFor(client.connection.surroundings, 'state'));
  const folder = join(root, folderPrefix(await client.serverUuid()) + address);
  mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
  return folder;
}

/**
 * The key's value in the snapshot. It is `HIDDEN` when the token cannot tell, and then no change
 * may be reported.
 */
function observed(
  snapshot: Snapshot,
  known: KnownState,
  namespace: string,
  key: string,
): Json | undefined | typeof HIDDEN {
  const seen = snapshot.get(namespace, key);
  if (seen !== undefined) return seen === HIDDEN ? seen : snapshot.exact(namespace, key);
  const last = known.get(namespace, key);
  const couldBeNull = !last || !('value' in last) || last.value === null;
  return couldBeNull && !snapshot.isCertain(namespace, key) ? HIDDEN : undefined;
}

/**
 * Reads the store, and compares it with what this machine last knew. It saves nothing until
 * `commit`.
 */
export async function track(
  snapshot: Snapshot,
  options: ScopeOptions & { secrets?: boolean },
): Promise<Tracked> {
  const { client } = snapshot;
  const { surroundings, token } = client.connection;
  const { secrets } = client;
  const scope = scopeOf(options);
  const [reachable, { info, grants }] = await Promise.all([
    snapshot.reachable(),
    client.identity(),
  ]);
  if (!reachable) throw deniedRead(serverMsg.mayNotList);
  const folder = await trackingFolder(snapshot);
  const salt = basename(folder);
  const known = isAbandoned(folder, client.now()) ? new KnownState() : KnownState.read(folder);

  // The finished writes of this machine come first, since they may have created namespaces to read.
  const time = client.now();
  const comparison = new Comparison(known, salt, time);
  const applied: string[] = [];
  for (const write of readOwnWrites(folder, new Set(known.absorbed))) {
    if (isUnderWay(write, surroundings)) continue;
    comparison.applyOwnWrite(write, client.url);
    applied.push(write.name);
    surroundings.tidyMemory();
  }

  const names = unique([...reachable, ...known.keys.keys()]).filter(
    (name) => scope.hasNamespace(name) && !secrets.areIn(name),
  );
  if (options.only && names.length === 0) {
    throw new CliError('not-found', msg.nothingMatches, msg.listNamespaces);
  }

  const unread = await scope.loadWhatCanBe(snapshot, names);
  if (names.length > 0 && !names.some((name) => snapshot.mayReadUnder(name, '')))
    throw deniedRead(msg.cannotReadAnyKey);

  // A write that was under way during the read may or may not be in it, so its keys wait for the
  // next run.
  const inFlight = new Set<string>();
  for (const { steps } of readOwnWrites(folder, new Set([...known.absorbed, ...applied])))
    for (const { namespace, key } of steps)
      inFlight.add(key === undefined ? namespace : placeId(namespace, key));
  const isBeingWritten = (namespace: string, key: string): boolean =>
    inFlight.size > 0 && (inFlight.has(namespace) || inFlight.has(placeId(namespace, key)));

  const own = new Secrets();
  own.hideToken(token);
  const isGone = (namespace: string): boolean => snapshot.exists(namespace) === false;
  // A deleted namespace is reported whole, even with the keys that are outside this run's scope.
  const isDue = (namespace: string, key: string): boolean =>
    scope.hasKey(namespace, key) || (scope.hasNamespace(namespace) && isGone(namespace));
  const isTracked = (namespace: string, key: string): boolean =>
    !isBeingWritten(namespace, key) &&
    isDue(namespace, key) &&
    ruleFor(namespace, key)?.role !== 'state' &&
    !secrets.areIn(key);
  const isWithheld = (namespace: string, key: string, value: Json): boolean =>
    options.secrets ? own.areKnownIn(value) : secrets.covers(namespace, key, value);

  for (const namespace of names) {
    for (const key of new Set([
      ...snapshot.values(namespace).keys(),
      ...(known.keys.get(namespace)?.keys() ?? []),
    ])) {
      if (!isTracked(namespace, key)) continue;
      if (snapshot.isUndecodable(namespace, key)) comparison.observe(namespace, key, UNDECODABLE);
      const value = observed(snapshot, known, namespace, key);
      if (value === HIDDEN) continue;
      let now: TrackedValue | undefined = value === undefined ? undefined : { value };
      if (now && isWithheld(namespace, key, value as Json)) now = { check: checkOf(now, salt) };
      const hasChanged = comparison.observe(namespace, key, now);
      // A value written with --no-history is known only by its hash, and it stays so while it is
      // unchanged. So an unchanged value is stored again only as a hash, or with --secrets.
      if (!hasChanged && now && (options.secrets || 'check' in now)) known.put(namespace, key, now);
    }
  }

  const look: Coverage = {
    time,
    only: options.only,
    exclude: options.exclude,
    limits: grants && info.token_limit,
    namespaces: snapshot.listsAll ? undefined : names.toSorted(),
  };
  const found = comparison.found.filter(
    ({ namespace, key }) => ruleFor(namespace, key)?.role !== 'state',
  );
  const inLook = lastLooks([look]);
  const wasWhole = (namespace: string): boolean =>
    known.coverage.some((each) => scopeOf(each).hasAll(namespace));
  return {
    batches: batchesOf(
      found.filter(({ namespace, key }) => isDue(namespace, key)),
      { isGone, wasWhole, secrets, salt },
    ),
    isFirst: known.coverage.length === 0,
    isNewlyPartial:
      (unread.length > 0 || !snapshot.listsAll) &&
      !known.coverage.some((each) => isSameKind(each, look)),
    commit() {
      forgetOwnWrites(folder, known.absorbed);
      known.absorbed = applied;
      known.coverage = withLook(known.coverage, look);
      known.expected = comparison.stillExpected(
        (namespace, key) => !isBeingWritten(namespace, key) && inLook(namespace, key) !== undefined,
      );
      known.unreported = found.filter(({ namespace, key }) => !isDue(namespace, key));
      known.save(folder, client.url);
      forgetOwnWrites(folder, known.absorbed);
    },
  };
}
