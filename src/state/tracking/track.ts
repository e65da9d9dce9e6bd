import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ruleFor } from '../../core/conventions/catalogue';
import { Secrets } from '../../core/conventions/secrets';
import { CliError } from '../../core/errors';
import { unique } from '../../core/values/collections';
import type { Json } from '../../core/values/json';
import { type ScopeOptions, scopeOf } from '../../plan/scope';
import { serverRoot } from '../../server/endpoint';
import { deniedRead } from '../../server/read-errors';
import { HIDDEN, type Snapshot } from '../../server/snapshot';
import { OWNER_ONLY_FOLDER } from '../local/files';
import { folderFor } from '../local/paths';
import { Baseline } from './baseline';
import { type Batch, batchesOf } from './changes';
import { Comparison, pathKey } from './compare';
import { type Coverage, isSameKind, lastLooks, withLook } from './coverage';
import { folderPrefix, isAbandoned, trackingRoot } from './folder';
import { checkOf, type Kept } from './kept';
import { forgetOwnWrites, isUnderWay, readOwnWrites } from './own-writes';

export interface Tracked {
  batches: Batch[];
  /** Nothing was known before. */
  isFirst: boolean;
  /** The first run with this token and scope could not read all of it. */
  isNewlyPartial: boolean;
  /** Makes what was read the new starting point. Call it once the batches are safely recorded. */
  commit(): void;
}

const UNDECODABLE: Kept = { check: 'undecodable' };

async function trackingFolder({ client }: Snapshot): Promise<string> {
  const address = createHash('sha256').update(serverRoot(client.url)).digest('hex').slice(0, 12);
  const root = trackingRoot(folderFor(client.connection.surroundings, 'state'));
  const folder = join(root, folderPrefix(await client.serverUuid()) + address);
  mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
  return folder;
}

/**
 * What the snapshot holds of a key; `HIDDEN` when that is not certain, and so must show as no
 * change.
 */
function observed(
  snapshot: Snapshot,
  baseline: Baseline,
  namespace: string,
  key: string,
): Json | undefined | typeof HIDDEN {
  const seen = snapshot.get(namespace, key);
  if (seen !== undefined) return seen === HIDDEN ? seen : snapshot.exact(namespace, key);
  const known = baseline.get(namespace, key);
  const couldBeNull = !known || !('value' in known) || known.value === null;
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
  if (!reachable) throw deniedRead('the list of namespaces');
  const folder = await trackingFolder(snapshot);
  const salt = basename(folder);
  const baseline = isAbandoned(folder, client.now()) ? new Baseline() : Baseline.read(folder);
  const names = unique([...reachable, ...baseline.keys.keys()]).filter(
    (name) => scope.hasNamespace(name) && !secrets.areIn(name),
  );
  if (options.only && names.length === 0) {
    throw new CliError('not-found', 'Nothing matches --only.', 'List the namespaces: ngkv ns list');
  }

  // A write that is under way, or that starts during the read, may or may not be in what is read.
  const done = readOwnWrites(folder, new Set(baseline.absorbed)).filter(
    (write) => !isUnderWay(write, surroundings),
  );
  const absorbed = new Set([...baseline.absorbed, ...done.map(({ name }) => name)]);
  const time = client.now();
  const unread = await scope.loadWhatCanBe(snapshot, names);
  if (names.length > 0 && !names.some((name) => snapshot.mayReadUnder(name, '')))
    throw deniedRead('any key to track');
  const moving = readOwnWrites(folder, absorbed).flatMap(({ steps }) => steps);
  const isMoving = new Set(
    moving.map(({ namespace, key }) => (key === undefined ? namespace : pathKey(namespace, key))),
  );

  const own = new Secrets();
  own.hideToken(token);
  const isGone = (namespace: string): boolean => snapshot.exists(namespace) === false;
  // A namespace goes as a whole, and with it the keys that this run would pass over.
  const isDue = (namespace: string, key: string): boolean =>
    scope.hasKey(namespace, key) || (scope.hasNamespace(namespace) && isGone(namespace));
  const isStill = (namespace: string, key: string): boolean =>
    isMoving.size === 0 || !(isMoving.has(namespace) || isMoving.has(pathKey(namespace, key)));
  const isTracked = (namespace: string, key: string): boolean =>
    isStill(namespace, key) &&
    isDue(namespace, key) &&
    ruleFor(namespace, key)?.role !== 'state' &&
    !secrets.areIn(key);
  const isWithheld = (namespace: string, key: string, value: Json): boolean =>
    options.secrets ? own.areKnownIn(value) : secrets.covers(namespace, key, value);

  const comparison = new Comparison(baseline, salt, time);
  for (const write of done) comparison.absorb(write, client.url);
  for (const namespace of names) {
    for (const key of new Set([
      ...snapshot.values(namespace).keys(),
      ...(baseline.keys.get(namespace)?.keys() ?? []),
    ])) {
      if (!isTracked(namespace, key)) continue;
      if (snapshot.isUndecodable(namespace, key)) comparison.see(namespace, key, UNDECODABLE);
      const value = observed(snapshot, baseline, namespace, key);
      if (value === HIDDEN) continue;
      let now: Kept | undefined = value === undefined ? undefined : { value };
      if (now && isWithheld(namespace, key, value as Json)) now = { check: checkOf(now, salt) };
      const isNews = comparison.see(namespace, key, now);
      // An unchanged value that was written with --no-history stays off the disk.
      if (!isNews && now && (options.secrets || 'check' in now)) baseline.put(namespace, key, now);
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
    baseline.coverage.some((each) => scopeOf(each).hasAll(namespace));
  return {
    batches: batchesOf(
      found.filter(({ namespace, key }) => isDue(namespace, key)),
      { isGone, wasWhole, secrets, salt },
    ),
    isFirst: baseline.coverage.length === 0,
    isNewlyPartial:
      (unread.length > 0 || !snapshot.listsAll) &&
      !baseline.coverage.some((each) => isSameKind(each, look)),
    commit() {
      forgetOwnWrites(folder, baseline.absorbed);
      baseline.absorbed = done.map(({ name }) => name);
      baseline.coverage = withLook(baseline.coverage, look);
      baseline.expected = comparison.stillExpected(
        (namespace, key) => isStill(namespace, key) && inLook(namespace, key) !== undefined,
      );
      baseline.unreported = found.filter(({ namespace, key }) => !isDue(namespace, key));
      baseline.save(folder, client.url);
      forgetOwnWrites(folder, baseline.absorbed);
    },
  };
}
