import { MARKER } from '../../core/conventions/namespaces';
import { entryOf } from '../../core/values/collections';
import { MAY_ARRIVE_WITHIN, mayHaveChanged } from '../../plan/steps';
import { sameServer } from '../../server/endpoint';
import type { Baseline, Expected, Found } from './baseline';
import { lastLooks } from './coverage';
import { isSame, type Kept } from './kept';
import type { OwnStep, OwnWrite } from './own-writes';

export function pathKey(namespace: string, key: string): string {
  return JSON.stringify([namespace, key]);
}

/**
 * Moves a baseline forward through what has been seen since, and collects what no write of ours
 * explains.
 */
export class Comparison {
  readonly found: Found[];
  private readonly lastLook: ReturnType<typeof lastLooks>;
  /** When a write of ours to each key was last done. */
  private readonly written = new Map<string, number>();
  private readonly expected = new Map<string, Expected[]>();

  constructor(
    private readonly baseline: Baseline,
    private readonly salt: string,
    /** When this run began to read. */
    private readonly time: number,
  ) {
    this.found = baseline.unreported;
    this.lastLook = lastLooks(baseline.coverage);
    for (const each of baseline.expected) this.expect(each);
  }

  private expect(write: Expected): void {
    entryOf(this.expected, pathKey(write.namespace, write.key), () => []).push(write);
  }

  /** When the key's value was last certain; `undefined` if it never was. */
  private knownAt(namespace: string, key: string, forNull?: boolean): number | undefined {
    const look = this.lastLook(namespace, key, forNull);
    return look === undefined ? undefined : (this.written.get(pathKey(namespace, key)) ?? look);
  }

  /** The key was seen to hold this. Returns whether that is news. */
  see(namespace: string, key: string, now: Kept | undefined): boolean {
    const before = this.baseline.get(namespace, key);
    if (isSame(before, now, this.salt)) return false;
    const path = pathKey(namespace, key);
    const expected = this.expected.get(path) ?? [];
    const at = expected.findLastIndex(({ after }) => isSame(after, now, this.salt));
    const ours = expected[at];
    if (ours) {
      // It did arrive, so what it replaced was here too.
      this.expected.set(path, expected.slice(0, at));
      if (ours.replaced) this.see(namespace, key, ours.replaced.before);
      this.expected.delete(path);
    } else {
      const isNewNull = !before && isSame(now, { value: null }, this.salt);
      const since = this.knownAt(namespace, key, isNewNull);
      if (since !== undefined) this.found.push({ namespace, key, before, after: now, since });
    }
    // What was written with --no-history stays off the disk.
    this.baseline.put(namespace, key, ours?.after && 'check' in ours.after ? ours.after : now);
    return true;
  }

  private absorbKey(write: OwnWrite, step: OwnStep & { key: string }, isCertain: boolean): void {
    const { namespace, key, before, after } = step;
    const knownAt = this.knownAt(namespace, key);
    // A run that read before the last thing known may have read an older value, or have landed
    // first.
    const isLater = knownAt !== undefined && write.start > knownAt;
    const end = write.end ?? this.time;
    if (!isCertain) {
      const replaced = isLater && !step.before_unknown ? { before } : undefined;
      const until = step.status === 'applied' ? end : end + MAY_ARRIVE_WITHIN;
      this.expect({ namespace, key, after, replaced, until });
    }
    if (!isCertain || knownAt === undefined) return;
    if (isLater) {
      if (!step.before_unknown) this.see(namespace, key, before);
      this.expected.delete(pathKey(namespace, key));
    } else {
      this.expect({ namespace, key, after: this.baseline.get(namespace, key), until: end });
    }
    this.baseline.put(namespace, key, after);
    this.written.set(pathKey(namespace, key), write.end ?? write.start);
  }

  /** Takes in a write of ours. What it found before it wrote shows what others had done by then. */
  absorb(write: OwnWrite, server: string): void {
    // Another address may lead to a copy of the server, so such a write may or may not be here.
    const isHere = sameServer(write.server, server);
    for (const step of write.steps) {
      if (write.end !== undefined && !mayHaveChanged(step)) continue;
      const isCertain = isHere && step.status === 'applied';
      const keys =
        step.key === undefined
          ? [...(this.baseline.keys.get(step.namespace)?.keys() ?? [])]
          : [step.key];
      for (const key of keys) {
        // A deleted namespace's other keys have steps of their own, all but its marker.
        const isUnseen = step.key === undefined && (key === MARKER || !isCertain);
        this.absorbKey(
          write,
          { ...step, ...(isUnseen && { before_unknown: true }), key },
          isCertain,
        );
      }
    }
  }

  /** The writes that may yet turn up, after a look that saw these keys. */
  stillExpected(wasSeen: (namespace: string, key: string) => boolean): Expected[] {
    return [...this.expected.values()]
      .flat()
      .filter(({ namespace, key, until }) => until > this.time || !wasSeen(namespace, key));
  }
}
