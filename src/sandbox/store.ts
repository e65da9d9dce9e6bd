import { MARKER } from '../core/conventions/namespaces';
import { entryOf } from '../core/values/collections';
import type { Json } from '../core/values/json';
import type { Clock } from './clock';

export interface StoreOptions {
  maxKeys?: number;
  whenFull?: 'refuse' | 'evict';
  /** Milliseconds after its last write at which a key expires. */
  ttl?: number;
}

interface Cell {
  namespace: string;
  key: string;
  value: Json;
  expires: number;
}

const DEFAULT_MAX_KEYS = 65_536;

/** A bounded table in memory. Markers take a place in it, but neither expire nor get evicted. */
export class Store {
  private readonly byNamespace = new Map<string, Map<string, Cell>>();
  /**
   * Every key but the markers, oldest write first, which is also the order in which they expire.
   */
  private readonly byAge = new Set<Cell>();
  private size = 0;

  constructor(
    private readonly clock: Clock,
    private readonly options: StoreOptions,
  ) {}

  private drop(cell: Cell): void {
    const cells = this.byNamespace.get(cell.namespace);
    cells?.delete(cell.key);
    if (cells?.size === 0) this.byNamespace.delete(cell.namespace);
    this.byAge.delete(cell);
    this.size--;
  }

  /** There is no timer: whatever has expired goes when the table is next touched. */
  private touch(): Map<string, Map<string, Cell>> {
    if (this.options.ttl !== undefined) {
      for (const cell of this.byAge) {
        if (cell.expires > this.clock.uptime()) break;
        this.drop(cell);
      }
    }
    return this.byNamespace;
  }

  namespaces(): string[] {
    return [...this.touch().keys()];
  }

  has(namespace: string): boolean {
    return this.touch().has(namespace);
  }

  keys(namespace: string): string[] {
    return [...(this.touch().get(namespace)?.keys() ?? [])];
  }

  get(namespace: string, key: string): Json | undefined {
    return this.touch().get(namespace)?.get(key)?.value;
  }

  /** False when the table is full and may not make room. */
  set(namespace: string, key: string, value: Json): boolean {
    const { maxKeys = DEFAULT_MAX_KEYS, whenFull, ttl = Infinity } = this.options;
    this.delete(namespace, key);
    if (this.size >= maxKeys) {
      const [oldest] = this.byAge;
      if (whenFull !== 'evict' || !oldest) return false;
      this.drop(oldest);
    }
    const cell = { namespace, key, value, expires: this.clock.uptime() + ttl };
    entryOf(this.byNamespace, namespace, () => new Map()).set(key, cell);
    if (key !== MARKER) this.byAge.add(cell);
    this.size++;
    return true;
  }

  /** False only when the key is absent and there is no room for it. */
  setIfAbsent(namespace: string, key: string, value: Json): boolean {
    return this.get(namespace, key) !== undefined || this.set(namespace, key, value);
  }

  delete(namespace: string, key: string): void {
    const cell = this.touch().get(namespace)?.get(key);
    if (cell) this.drop(cell);
  }
}
