import { MARKER } from '../conventions/namespaces';
import { CliError } from '../errors';
import { entryOf, groupBy, unique } from '../values/collections';
import { type Json, plain } from '../values/json';
import { quote } from '../values/text';
import type { Client, Identity } from './client';
import { covers } from './permissions';
import { type Item, readItems } from './reads';
import { isMissingNamespace } from './replies';

/** Stands for a value that this token may not read. */
export const HIDDEN = Symbol('hidden');
/** A key's value; `undefined` when it is absent. */
export type Seen = Json | undefined | typeof HIDDEN;

export interface Want {
  namespace: string;
  prefix: string;
}

interface Known {
  values: Map<string, Json>;
  /** Prefixes that were asked for, whether or not the token could read them. */
  asked: string[];
  /** Prefixes that were read in full, and keys that were read on their own. */
  prefixes: string[];
  keys: Set<string>;
  exists?: boolean;
}

/** Up to this many keys are read one by one; more, by the prefix that they share. */
const FEW_KEYS = { inAll: 48, perNamespace: 4 };
/** Up to this many namespaces are each asked whether they exist; for more, the list of namespaces is cheaper. */
const FEW_NAMESPACES = 8;

function sharedPrefix(keys: string[]): string {
  const first = [...(keys[0] ?? '')];
  while (!keys.every((key) => key.startsWith(first.join('')))) first.pop();
  return first.join('');
}

/** What to read in order to know these keys. Only a read by prefix tells an absent key from a stored `null`. */
function wantsFor(keys: Item[]): Want[] {
  const few = keys.length <= FEW_KEYS.inAll ? Infinity : FEW_KEYS.perNamespace;
  return [...groupBy(keys, ({ namespace }) => namespace)].flatMap(([namespace, items]) => {
    const names = unique(items.map(({ key }) => key));
    return (names.length > few ? [sharedPrefix(names)] : names).map((prefix) => ({
      namespace,
      prefix,
    }));
  });
}

export function deniedRead(what: string, details?: string[]): CliError {
  return new CliError(
    'denied',
    `This token may not read ${what}.`,
    'See what it may do: ngkv status',
    details,
  );
}

export function noSuchNamespace(namespace: string, hint = 'List them: ngkv ns list'): CliError {
  return new CliError('not-found', `There is no namespace ${quote(namespace)}.`, hint);
}

/**
 * What has been read from the server so far. Reading is hopeful: it asks for whole prefixes, and when a narrow token
 * is denied, asks again for just the part that the token's limits allow. The rest is `HIDDEN`.
 */
export class Snapshot {
  private readonly known = new Map<string, Known>();
  private identity?: Identity;
  private listed?: Promise<string[] | undefined>;
  private listing?: Set<string>;

  constructor(readonly client: Client) {}

  private of(namespace: string): Known {
    return entryOf(this.known, namespace, () => ({
      values: new Map(),
      asked: [],
      prefixes: [],
      keys: new Set(),
    }));
  }

  /** Rides along with the first read. The history needs the server's UUID, and must not cost a round trip. */
  private async introduce(): Promise<void> {
    [this.identity] = await Promise.all([this.client.identity(), this.client.serverUuid()]);
  }

  private readable(namespace: string): string[] {
    return this.identity?.grants?.patterns('kv', 'read', { kv_namespace: namespace }) ?? ['*'];
  }

  private itemsFor({ namespace, prefix }: Want): Item[] {
    const patterns = this.readable(namespace);
    const whole = patterns.some((pattern) => covers(pattern, `${prefix}*`));
    const parts = patterns.filter(
      (pattern) => pattern.startsWith(prefix) && /^([^*]+|[^*]*\*)$/.test(pattern),
    );
    return (whole ? [`${prefix}*`] : unique(parts)).map((key) => ({ namespace, key }));
  }

  private async probe(namespace: string): Promise<void> {
    const known = this.of(namespace);
    const pattern = this.readable(namespace)[0];
    if (pattern === undefined || this.exists(namespace) !== undefined) return;
    const key = pattern.replaceAll('*', MARKER);
    const { error } = await this.client.ask('kv_get_value', { namespace, key });
    if (!error || isMissingNamespace(error)) known.exists = !error;
  }

  private async read(wants: Want[]): Promise<boolean> {
    const items = wants.flatMap((want) => this.itemsFor(want));
    const [rows] = await Promise.all([readItems(this.client, items), this.introduce()]);
    if (!rows) return false;
    for (const { namespace, key } of items) {
      if (key.endsWith('*')) this.of(namespace).prefixes.push(key.slice(0, -1));
      else this.of(namespace).keys.add(key);
      if (key === '*') this.of(namespace).exists = false;
    }
    for (const { namespace, key, value } of rows) {
      const known = this.of(namespace);
      // An exact read gives `null` for an absent key too, and a token that narrow has no way to tell.
      if (value === null && !known.prefixes.some((prefix) => key.startsWith(prefix))) continue;
      known.values.set(key, plain(value));
      known.exists = true;
    }
    return true;
  }

  private needsReading(namespace: string, prefix: string): boolean {
    return (
      this.exists(namespace) !== false &&
      !this.of(namespace).asked.some((asked) => prefix.startsWith(asked))
    );
  }

  private probeAll(namespaces: string[]): Promise<unknown> {
    return Promise.all(namespaces.map((namespace) => this.probe(namespace)));
  }

  async load(wanted: Want[]): Promise<void> {
    const wants = wanted.filter(({ namespace, prefix }) => this.needsReading(namespace, prefix));
    if (wants.length === 0) return;
    const namespaces = unique(wants.map(({ namespace }) => namespace));
    const few = namespaces.length <= FEW_NAMESPACES;
    const hopeful = this.identity === undefined;
    let [read] = await Promise.all([
      this.read(wants),
      few ? this.probeAll(namespaces) : this.namespaces(),
    ]);
    if (!read && hopeful && this.identity?.grants)
      [read] = await Promise.all([this.read(wants), this.probeAll(namespaces)]);
    if (!read)
      throw deniedRead(
        namespaces.length === 1 ? `namespace ${quote(namespaces[0] ?? '')}` : 'these namespaces',
      );
    for (const { namespace, prefix } of wants) this.of(namespace).asked.push(prefix);
    // Only a narrow token gets here with a namespace that came back empty and may or may not exist.
    await this.probeAll(namespaces);
  }

  loadUnder(prefix: string, namespaces: Iterable<string>): Promise<void> {
    return this.load([...namespaces].map((namespace) => ({ namespace, prefix })));
  }

  loadKeys(keys: Item[]): Promise<void> {
    return this.load(
      wantsFor(keys.filter(({ namespace, key }) => this.needsReading(namespace, key))),
    );
  }

  /** The namespaces that the token may list, which need not be all that it may read; `undefined` if it may not. */
  namespaces(): Promise<string[] | undefined> {
    this.listed ??= Promise.all([
      this.client.may<string[]>('kv_list_all_namespace'),
      this.introduce(),
    ]).then(([list]) => {
      this.listing = list && new Set(list);
      return list;
    });
    return this.listed;
  }

  /** Every namespace that the token is known to reach: those listed, and those that its scopes name. */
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
    const seen = this.known.get(namespace)?.exists;
    if (seen !== undefined || !this.listing) return seen;
    if (this.listing.has(namespace)) return true;
    const wouldBeListed =
      this.identity?.grants?.allows('kv', 'list_all_namespace', { kv_namespace: namespace }) ??
      true;
    return wouldBeListed ? false : undefined;
  }

  mayReadUnder(namespace: string, prefix: string): boolean {
    return this.itemsFor({ namespace, prefix }).length > 0;
  }

  /** Whether every key under the prefix is known. */
  isComplete(namespace: string, prefix = ''): boolean {
    return (
      this.of(namespace).prefixes.some((read) => prefix.startsWith(read)) ||
      this.exists(namespace) === false
    );
  }

  get(namespace: string, key: string): Seen {
    const { values, keys } = this.of(namespace);
    return values.has(key) || keys.has(key) || this.isComplete(namespace, key)
      ? values.get(key)
      : HIDDEN;
  }

  /** A value that decides what the command does, so that it cannot go on without it. */
  need(namespace: string, key: string): Json | undefined {
    const value = this.get(namespace, key);
    if (value === HIDDEN) throw deniedRead(`${namespace}/${key}, which this command needs`);
    return value;
  }

  /** The keys that were read, with their values. */
  values(namespace: string): ReadonlyMap<string, Json> {
    return this.of(namespace).values;
  }
}
