import { MARKER } from '../core/conventions/namespaces';
import { entryOf, unique } from '../core/values/collections';
import type { Json } from '../core/values/json';
import type { Client, Identity } from './client';
import { type KeyRange, rangesFor, withoutCovered } from './key-ranges';
import { Machines } from './machines';
import { msg } from './messages';
import { means } from './methods';
import { HIDDEN, NamespaceCache, type Seen } from './namespace-cache';
import { covers } from './permissions';
import { deniedRead, undecodableKey } from './read-errors';
import { type Item, listKeys, probeNamespace, readItems } from './reads';
import { StorePermissions } from './store-permissions';

export { HIDDEN };

/**
 * Up to this many namespaces are each asked whether they exist; for more, their list is cheaper.
 */
const FEW_NAMESPACES = 8;

/**
 * What has been read from the server so far. The first read is hopeful: it asks for all that is
 * wanted, and if a narrow token is denied, again for just what its limits allow. The rest is
 * `HIDDEN`.
 */
export class Snapshot {
  readonly machines: Machines;
  private readonly caches = new Map<string, NamespaceCache>();
  private identity?: Identity;
  private permissions = new StorePermissions();
  private listed?: Promise<string[] | undefined>;
  private listing?: Set<string>;

  constructor(
    readonly client: Client,
    /** The hold of the write lock under which it is read, if there is one. */
    readonly lockId?: string,
  ) {
    this.machines = new Machines(client);
  }

  /**
   * A snapshot for showing, and never for a plan. It keeps what this one has read, but for these
   * namespaces, the list of namespaces, and when agents were last seen.
   */
  without(stale: ReadonlySet<string>): Snapshot {
    const next = new Snapshot(this.client);
    next.identity = this.identity;
    next.permissions = this.permissions;
    for (const [namespace, cache] of this.caches)
      if (cache.exists && !stale.has(namespace)) next.caches.set(namespace, cache);
    next.machines.keepSystems(this.machines, stale);
    return next;
  }

  private of(namespace: string): NamespaceCache {
    return entryOf(this.caches, namespace, () => new NamespaceCache());
  }

  /**
   * Rides along with the first read. The history needs the server's UUID, at no further round trip.
   */
  private async introduce(): Promise<void> {
    [this.identity] = await Promise.all([this.client.identity(), this.client.serverUuid()]);
    this.permissions = new StorePermissions(this.identity.grants);
  }

  private async probe(namespace: string): Promise<void> {
    const [pattern] = this.permissions.readable(namespace);
    if (pattern === undefined || this.exists(namespace) !== undefined) return;
    const exists = await probeNamespace(this.client, {
      namespace,
      key: pattern.replaceAll('*', MARKER),
    });
    this.of(namespace).exists ??= exists;
  }

  private probeAll(namespaces: string[]): Promise<unknown> {
    return Promise.all(namespaces.map((namespace) => this.probe(namespace)));
  }

  /** The names of all a namespace's keys; `undefined` when this token may not list them. */
  async keysOf(namespace: string): Promise<string[] | undefined> {
    const cache = this.of(namespace);
    if (!cache.listed && this.permissions.may('list_all_keys', namespace)) {
      const keys = await listKeys(this.client, namespace);
      if (keys === 'denied') return undefined;
      cache.exists = keys !== 'absent';
      cache.listed = new Set(keys === 'absent' ? [] : keys);
    }
    return cache.listed && [...cache.listed];
  }

  /** False when it is denied. */
  private async read(ranges: KeyRange[]): Promise<boolean> {
    const items = withoutCovered(ranges.flatMap((range) => this.permissions.itemsFor(range)));
    const byName = new Map<string, Set<string>>();
    for (const { namespace, key } of items)
      if (!key.endsWith('*')) entryOf(byName, namespace, () => new Set()).add(key);
    const [rows] = await Promise.all([
      readItems(this.client, items),
      this.introduce(),
      ...[...byName.keys()].map((namespace) => this.keysOf(namespace)),
    ]);
    if (!rows) return false;
    for (const { namespace, key } of items) this.of(namespace).cover(key);
    for (const row of rows)
      this.of(row.namespace).add(row, byName.get(row.namespace)?.has(row.key) ?? false);
    return true;
  }

  private isUnread({ namespace, prefix, isExact }: KeyRange): boolean {
    const cache = this.of(namespace);
    if (this.exists(namespace) === false || (isExact && cache.wasRead(prefix))) return false;
    return !cache.asked.some((asked) => prefix.startsWith(asked));
  }

  /** Like `load`, but a value that the server cannot decode is merely `HIDDEN`. */
  async loadWhatCanBe(wanted: KeyRange[]): Promise<void> {
    const ranges = wanted.filter((range) => this.isUnread(range));
    if (ranges.length === 0) return;
    const namespaces = unique(ranges.map(({ namespace }) => namespace));
    const isHopeful = this.identity === undefined;
    const existence =
      namespaces.length <= FEW_NAMESPACES ? this.probeAll(namespaces) : this.namespaces();
    let [wasAllowed] = await Promise.all([this.read(ranges), existence]);

    const isNarrow = this.identity?.grants !== undefined;
    if (!wasAllowed && isHopeful && isNarrow) {
      [wasAllowed] = await Promise.all([this.read(ranges), this.probeAll(namespaces)]);
    }
    if (!wasAllowed) {
      throw deniedRead(
        namespaces.length === 1
          ? msg.deniedNamespace({ namespace: namespaces[0] ?? '' })
          : msg.deniedNamespaces,
      );
    }
    for (const { namespace, prefix, isExact } of ranges)
      if (!isExact) this.of(namespace).asked.push(prefix);
    // Only a narrow token gets here with a namespace that came back empty and may or may not exist.
    await this.probeAll(namespaces);
  }

  async load(ranges: KeyRange[]): Promise<void> {
    await this.loadWhatCanBe(ranges);
    for (const { namespace, prefix } of ranges)
      this.assertDecodable(namespace, (key) => key.startsWith(prefix));
  }

  loadUnder(prefix: string, namespaces: Iterable<string>): Promise<void> {
    return this.load([...namespaces].map((namespace) => ({ namespace, prefix })));
  }

  async loadKeys(keys: Item[]): Promise<void> {
    const unread = keys.filter(({ namespace, key }) =>
      this.isUnread({ namespace, prefix: key, isExact: true }),
    );
    const ranges = rangesFor(unread);
    await this.loadWhatCanBe(ranges);
    // A token that may not list keys tells an absent key from `null` only by reading it as a
    // prefix.
    const unsure = ranges.filter(({ namespace, prefix, isExact }) => {
      return (
        isExact && this.get(namespace, prefix) === undefined && !this.isCertain(namespace, prefix)
      );
    });
    const mayRead = ({ namespace, prefix }: KeyRange): boolean =>
      this.permissions.readable(namespace).some((pattern) => covers(pattern, `${prefix}*`));
    await this.loadWhatCanBe(unsure.filter(mayRead).map((range) => ({ ...range, isExact: false })));
  }

  assertDecodable(namespace: string, matters: (key: string) => boolean): void {
    for (const key of this.of(namespace).undecodable ?? [])
      if (matters(key)) throw undecodableKey(namespace, key);
  }

  /** One value that cannot be decoded fails a read by any prefix, and only then is all read. */
  async findUndecodable(namespace: string): Promise<void> {
    const namespace_key = [{ namespace, key: `${MARKER}*` }];
    const { error } = await this.client.ask('kv_get_multi_value', { namespace_key });
    if (means('kv_get_multi_value', error, 'undecodable'))
      await this.loadWhatCanBe([{ namespace, prefix: '' }]);
  }

  isUndecodable(namespace: string, key: string): boolean {
    return this.of(namespace).undecodable?.has(key) ?? false;
  }

  /** The namespaces that the token may list, which need not be all that it may read. */
  namespaces(): Promise<string[] | undefined> {
    this.listed ??= Promise.all([this.client.may('kv_list_all_namespace'), this.introduce()]).then(
      ([list]) => {
        this.listing = list && new Set(list);
        return list;
      },
    );
    return this.listed;
  }

  /**
   * Every namespace that the token is known to reach: those listed, and those that its scopes name.
   */
  async reachable(): Promise<string[] | undefined> {
    const listed = await this.namespaces();
    const named = [...(this.identity?.grants?.namespaces ?? [])];
    return listed || named.length > 0 ? unique([...(listed ?? []), ...named]) : undefined;
  }

  /** Whether `namespaces` gave every namespace that the server has. */
  get listsAll(): boolean {
    return (
      this.listing !== undefined &&
      (this.identity?.grants?.allows('kv', 'list_all_namespace') ?? true)
    );
  }

  /** `undefined` when this token cannot tell. */
  exists(namespace: string): boolean | undefined {
    const seen = this.caches.get(namespace)?.exists;
    if (seen !== undefined || !this.listing) return seen;
    if (this.listing.has(namespace)) return true;
    return this.permissions.may('list_all_namespace', namespace) ? false : undefined;
  }

  mayReadUnder(namespace: string, prefix: string): boolean {
    return this.permissions.itemsFor({ namespace, prefix }).length > 0;
  }

  /** Whether every key under the prefix is known, with its value. */
  isComplete(namespace: string, prefix = ''): boolean {
    return this.of(namespace).isComplete(prefix) || this.exists(namespace) === false;
  }

  /** The same, but for values that the server cannot decode. */
  wasReadUnder(namespace: string, prefix: string): boolean {
    return this.of(namespace).isUnderPrefix(prefix) || this.exists(namespace) === false;
  }

  /** Whether this token can tell the key's absence from a stored `null`. */
  isCertain(namespace: string, key: string): boolean {
    return this.of(namespace).listed !== undefined || this.isComplete(namespace, key);
  }

  /** The name of every key in the namespace, if that is known without another read. */
  allKeys(namespace: string): Iterable<string> | undefined {
    const { listed, values } = this.of(namespace);
    return listed ?? (this.isComplete(namespace) ? values.keys() : undefined);
  }

  get(namespace: string, key: string): Seen {
    const seen = this.of(namespace).get(key);
    return seen === HIDDEN && this.exists(namespace) === false ? undefined : seen;
  }

  /** A value that decides what the command does, so that it cannot go on without it. */
  need(namespace: string, key: string): Json | undefined {
    const value = this.get(namespace, key);
    if (value !== HIDDEN) return value;
    this.assertDecodable(namespace, (each) => each === key);
    throw deniedRead(msg.deniedKey({ namespace, key }));
  }

  /** The keys that were read, with their values as checks and arithmetic take them. */
  values(namespace: string): ReadonlyMap<string, Json> {
    return this.of(namespace).values;
  }

  /** A value that was read, to be stored again exactly: `1000.0` stays so. */
  exact(namespace: string, key: string): Json | undefined {
    return this.of(namespace).exact(key);
  }

  exactEntries(namespace: string): [string, Json][] {
    return [...this.values(namespace).keys()].map((key) => [
      key,
      this.exact(namespace, key) as Json,
    ]);
  }
}
