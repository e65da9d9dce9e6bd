import { type Json, plain, WholeFloat } from '../core/values/json';
import type { Row } from './reads';

/** Stands for a value that cannot be read: this token may not, or the server cannot decode it. */
export const HIDDEN = Symbol('hidden');
/** A key's value; `undefined` when it is absent. */
export type Seen = Json | undefined | typeof HIDDEN;

/** What has been learnt of one namespace. */
export class NamespaceCache {
  /** Plain values: a `1000.0` is 1000 here. */
  readonly values = new Map<string, Json>();
  exists?: boolean;
  /** Every key of the namespace, once they have been listed. */
  listed?: Set<string>;
  /** Prefixes that were asked for, whether or not the token could read them. */
  readonly asked: string[] = [];
  /** Prefixes that were read in full. */
  readonly prefixes: string[] = [];
  // Most namespaces of a large fleet need none of these three.
  private byName?: Set<string>;
  private floats?: Map<string, WholeFloat>;
  undecodable?: Set<string>;

  /** Notes that a key, or a prefix followed by `*`, has been read. */
  cover(pattern: string): void {
    if (pattern.endsWith('*')) this.prefixes.push(pattern.slice(0, -1));
    else this.byName = (this.byName ?? new Set<string>()).add(pattern);
    if (pattern === '*') this.exists ??= false;
  }

  isUnderPrefix(key: string): boolean {
    return this.prefixes.some((prefix) => key.startsWith(prefix));
  }

  add({ key, value }: Row, isByName: boolean): void {
    // A read by name gives `null` for an absent key too. Only a prefix or the list of keys tells.
    if (value === null && isByName && !this.listed?.has(key)) return;
    this.exists = true;
    if (value === undefined) this.undecodable = (this.undecodable ?? new Set<string>()).add(key);
    else this.values.set(key, plain(value));
    if (value instanceof WholeFloat) this.floats = (this.floats ?? new Map()).set(key, value);
  }

  wasRead(key: string): boolean {
    return this.values.has(key) || Boolean(this.byName?.has(key)) || this.isUnderPrefix(key);
  }

  isComplete(prefix: string): boolean {
    return (
      this.isUnderPrefix(prefix) &&
      ![...(this.undecodable ?? [])].some((key) => key.startsWith(prefix))
    );
  }

  get(key: string): Seen {
    return this.wasRead(key) && !this.undecodable?.has(key) ? this.values.get(key) : HIDDEN;
  }

  exact(key: string): Json | undefined {
    return this.floats?.get(key) ?? this.values.get(key);
  }
}
