import { MARKER } from '../../core/conventions/namespaces';
import { entryOf } from '../../core/values/collections';
import { placeId } from '../../plan/model';
import { MAY_ARRIVE_WITHIN, mayHaveChanged } from '../../plan/steps';
import { sameServer } from '../../server/endpoint';
import { lastLooks } from './coverage';
import type { Expected, Found, KnownState } from './known-state';
import type { OwnStep, OwnWrite } from './own-writes';
import { isSame, type TrackedValue } from './tracked-value';

/**
 * Brings the known state up to date, first with this machine's own writes and then with what the
 * server holds now. A difference that none of our writes explains is someone else's change.
 */
export class Comparison {
  /** The changes that others made, in the order in which they came to light. */
  readonly found: Found[];
  private readonly lastLook: ReturnType<typeof lastLooks>;
  /** For each key, when our last write to it finished. */
  private readonly written = new Map<string, number>();
  /** For each key, the values that our own writes may still produce, oldest first. */
  private readonly expected = new Map<string, Expected[]>();

  constructor(
    private readonly known: KnownState,
    private readonly salt: string,
    /** When this run began to read. */
    private readonly time: number,
  ) {
    this.found = known.unreported;
    this.lastLook = lastLooks(known.coverage);
    for (const each of known.expected) this.expect(each);
  }

  private expect(write: Expected): void {
    entryOf(this.expected, placeId(write.namespace, write.key), () => []).push(write);
  }

  /** When we last knew the key's value for certain, or `undefined` if `track` has never read it. */
  private knownAt(namespace: string, key: string, forNull?: boolean): number | undefined {
    const look = this.lastLook(namespace, key, forNull);
    return look === undefined ? undefined : (this.written.get(placeId(namespace, key)) ?? look);
  }

  /**
   * Records that the key was found to hold `now`, and returns whether that differs from the known
   * value. A difference is reported unless it is the result of a write that we were expecting.
   */
  observe(namespace: string, key: string, now: TrackedValue | undefined): boolean {
    const before = this.known.get(namespace, key);
    if (isSame(before, now, this.salt)) return false;
    const path = placeId(namespace, key);
    const expected = this.expected.get(path) ?? [];
    const at = expected.findLastIndex(({ after }) => isSame(after, now, this.salt));
    const ours = expected[at];
    if (ours) {
      // Our write arrived after all. The value that it replaced may have been someone else's change,
      // so that value is checked too, against the older expected writes only.
      this.expected.set(path, expected.slice(0, at));
      if (ours.replaced) this.observe(namespace, key, ours.replaced.before);
      this.expected.delete(path);
    } else {
      // A key that `track` has never read may have held this value all along, so it is not reported.
      const isNewNull = !before && isSame(now, { value: null }, this.salt);
      const since = this.knownAt(namespace, key, isNewNull);
      if (since !== undefined) this.found.push({ namespace, key, before, after: now, since });
    }
    // If our write kept only a hash, as with --no-history, the value must not reach the disk now.
    this.known.put(namespace, key, ours?.after && 'check' in ours.after ? ours.after : now);
    return true;
  }

  /** `isCertain` says that the step is known to have been applied on this server. */
  private applyToKey(write: OwnWrite, step: OwnStep & { key: string }, isCertain: boolean): void {
    const { namespace, key, before, after } = step;
    const knownAt = this.knownAt(namespace, key);
    // The old value that the run read tells us something only if the run read it after `knownAt`.
    // Otherwise the run overlapped with another, and we cannot tell which of them came first.
    const readLater = knownAt !== undefined && write.start > knownAt;
    const end = write.end ?? this.time;
    if (!isCertain) {
      // The known value stays. If the new value turns up in time, it counts as ours.
      const replaced = readLater && !step.before_unknown ? { before } : undefined;
      const until = step.status === 'applied' ? end : end + MAY_ARRIVE_WITHIN;
      this.expect({ namespace, key, after, replaced, until });
    }
    if (!isCertain || knownAt === undefined) return;
    if (readLater) {
      // If the run read something other than the known value, someone else had changed the key.
      if (!step.before_unknown) this.observe(namespace, key, before);
      this.expected.delete(placeId(namespace, key));
    } else {
      // The known value may be the later of the two, so finding it again is no change either.
      this.expect({ namespace, key, after: this.known.get(namespace, key), until: end });
    }
    this.known.put(namespace, key, after);
    this.written.set(placeId(namespace, key), write.end ?? write.start);
  }

  /** Applies one of this machine's writes to the known state. Call it with the oldest write first. */
  applyOwnWrite(write: OwnWrite, server: string): void {
    // Another address may lead to a copy of the server, so such a write may or may not be here.
    const isHere = sameServer(write.server, server);
    for (const step of write.steps) {
      if (write.end !== undefined && !mayHaveChanged(step)) continue;
      const isCertain = isHere && step.status === 'applied';
      // A step without a key deleted the namespace, and so every key that is known in it.
      const keys =
        step.key === undefined
          ? [...(this.known.keys.get(step.namespace)?.keys() ?? [])]
          : [step.key];
      for (const key of keys) {
        // The keys that the run saw in that namespace had steps of their own, and are gone by now. A
        // key that is left had been deleted by someone else, unless it is the namespace's marker or
        // those steps were not certain.
        const isUnseen = step.key === undefined && (key === MARKER || !isCertain);
        this.applyToKey(
          write,
          { ...step, ...(isUnseen && { before_unknown: true }), key },
          isCertain,
        );
      }
    }
  }

  /** The expected writes to keep: those that still have time, and those whose key was not read. */
  stillExpected(wasSeen: (namespace: string, key: string) => boolean): Expected[] {
    return [...this.expected.values()]
      .flat()
      .filter(({ namespace, key, until }) => until > this.time || !wasSeen(namespace, key));
  }
}
