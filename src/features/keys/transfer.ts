import { MARKER } from '../../core/conventions/namespaces';
import { CliError, usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import { common } from '../../core/messages';
import { type Json, sameValue } from '../../core/values/json';
import { sortedEntries } from '../../core/values/text';
import { type Intent, pathOf, remove, set } from '../../plan/model';
import { deniedRead, NoSuchNamespace, noSuchKey } from '../../server/read-errors';
import type { Item } from '../../server/reads';
import { HIDDEN, type Snapshot } from '../../server/snapshot';
import { msg } from './messages';

/** One value on its way from one key to another. */
export interface Copy {
  from: Item;
  to: Item;
  value: Json;
}

/** A copy or a move, of a key or of a namespace, as the server stands. */
export interface Transfer {
  copies: Copy[];
  intents: Intent[];
  /** What was read at both ends. If it changes, the transfer is no longer the one planned. */
  basis: Json;
}

export interface TransferOptions {
  /** The source goes once it is copied. */
  moves: boolean;
  force?: boolean;
}

function setsFor({ client }: Snapshot, copies: Copy[]): Intent[] {
  return copies.map(({ from, to, value }) =>
    set(to.namespace, to.key, {
      value,
      secret: client.secrets.covers(from.namespace, from.key, value),
    }),
  );
}

export async function keyTransfer(
  snapshot: Snapshot,
  from: Item,
  to: Item,
  { moves, force }: TransferOptions,
): Promise<Transfer> {
  if (from.namespace === to.namespace && from.key === to.key) throw usageError(msg.samePlace);
  if (from.key === MARKER || to.key === MARKER)
    throw usageError(msg.marker({ key: MARKER }), msg.copyNamespace);
  // The plan of a move will ask for the marker, so that shares this round trip.
  await snapshot.loadKeys([from, to, ...(moves ? [{ ...from, key: MARKER }] : [])]);
  if (snapshot.exists(from.namespace) === false) throw new NoSuchNamespace(from.namespace);
  if (snapshot.need(from.namespace, from.key) === undefined)
    throw noSuchKey(from.namespace, from.key);

  const value = snapshot.exact(from.namespace, from.key) as Json;
  const held = force ? snapshot.get(to.namespace, to.key) : snapshot.need(to.namespace, to.key);
  const isFree = held === undefined || (held !== HIDDEN && sameValue(held, value));
  if (!isFree && !force)
    throw new CliError('refused', msg.keyTaken({ path: pathOf(to) }), common.addForce);
  const copies = [{ from, to, value }];
  return {
    copies,
    intents: [...setsFor(snapshot, copies), ...(moves ? [remove(from.namespace, from.key)] : [])],
    basis: held === undefined || held === HIDDEN ? [value] : [value, held],
  };
}

/** A namespace's keys and exact values, in order, without its marker. */
export function contentOf(snapshot: Snapshot, namespace: string): [string, Json][] {
  return sortedEntries(snapshot.exactEntries(namespace).filter(([key]) => key !== MARKER));
}

/** The keys of `to` that a copy of `from` would not account for. Both must have been read. */
export function keysInTheWay(snapshot: Snapshot, from: string, to: string): string[] {
  return contentOf(snapshot, to).flatMap(([key, value]) =>
    sameValue(value, snapshot.exact(from, key)) ? [] : key,
  );
}

/** A destination may hold a part of the copy, so that a second run finishes the first. */
function assertFree(snapshot: Snapshot, from: string, to: string): void {
  snapshot.assertDecodable(to, () => true);
  if (!snapshot.isComplete(to)) throw deniedRead(msg.cannotReadDestination({ namespace: to }));
  const keys = keysInTheWay(snapshot, from, to);
  if (keys.length === 0) return;
  const fate = (key: string): Message =>
    snapshot.values(from).has(key) ? msg.wouldBeReplaced({ key }) : msg.wouldStay({ key });
  throw new CliError(
    'refused',
    msg.namespaceTaken({ namespace: to, count: keys.length }),
    msg.forceToMerge,
    keys.slice(0, 20).map(fate),
  );
}

export async function namespaceTransfer(
  snapshot: Snapshot,
  from: string,
  to: string,
  { moves, force }: TransferOptions,
): Promise<Transfer> {
  if (from === to) throw usageError(msg.samePlace);
  await snapshot.loadWhatCanBe([from, to].map((namespace) => ({ namespace, prefix: '' })));
  if (snapshot.exists(from) === false) throw new NoSuchNamespace(from);
  snapshot.assertDecodable(from, () => true);
  if (!snapshot.isComplete(from)) throw deniedRead(msg.cannotReadSource({ namespace: from }));
  if (!force) assertFree(snapshot, from, to);

  const content = contentOf(snapshot, from);
  const copies = content.map(([key, value]) => ({
    from: { namespace: from, key },
    to: { namespace: to, key },
    value,
  }));
  const intents: Intent[] = [{ op: 'create-namespace', namespace: to }];
  const last: Intent[] = moves ? [{ op: 'delete-namespace', namespace: from }] : [];
  return {
    copies,
    intents: intents.concat(setsFor(snapshot, copies), last),
    basis: [content, contentOf(snapshot, to)],
  };
}
