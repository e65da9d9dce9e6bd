import { mayHaveChanged } from '../changes/steps';
import { sameServer } from '../nodeget/endpoint';
import type { Baseline, Found } from './baseline';
import { lastLooks } from './coverage';
import { isSame, type Kept } from './kept';
import type { OwnStep, OwnWrite } from './own-writes';

export function pathKey(namespace: string, key: string): string {
  return JSON.stringify([namespace, key]);
}

/** Moves a baseline forward through what has been seen since, and collects what no write of ours explains. */
export class Comparison {
  readonly found: Found[];
  private readonly lastLook: ReturnType<typeof lastLooks>;
  /** When a write of ours to each key was last done. */
  private readonly written = new Map<string, number>();
  private readonly expected = new Map<string, Baseline['expected']>();

  constructor(
    private readonly baseline: Baseline,
    private readonly salt: string,
  ) {
    this.found = baseline.unreported;
    this.lastLook = lastLooks(baseline.coverage);
    for (const each of baseline.expected) this.expect(each.namespace, each.key, each.after);
  }

  private expect(namespace: string, key: string, after: Kept | undefined): void {
    const path = pathKey(namespace, key);
    this.expected.set(path, [...(this.expected.get(path) ?? []), { namespace, key, after }]);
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
    const isOurs = this.expected.get(path)?.some(({ after }) => isSame(after, now, this.salt));
    const isNewNull = !before && isSame(now, { value: null }, this.salt);
    const since = this.knownAt(namespace, key, isNewNull);
    if (isOurs) this.expected.delete(path);
    else if (since !== undefined) this.found.push({ namespace, key, before, after: now, since });
    this.baseline.put(namespace, key, now);
    return true;
  }

  private absorbKey(write: OwnWrite, step: OwnStep & { key: string }, isCertain: boolean): void {
    const { namespace, key, before, after } = step;
    if (!isCertain) this.expect(namespace, key, after);
    const knownAt = this.knownAt(namespace, key);
    if (!isCertain || knownAt === undefined) return;
    // A run that started before the last thing known may have read an older value, or have landed first.
    if (write.start <= knownAt) this.expect(namespace, key, this.baseline.get(namespace, key));
    else if (!step.before_unknown) this.see(namespace, key, before);
    if (write.start > knownAt) this.expected.delete(pathKey(namespace, key));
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
      // Deleting a namespace also takes its marker, and whatever the writer could not read.
      const rest = step.key === undefined && { before_unknown: true };
      for (const key of keys) this.absorbKey(write, { ...step, ...rest, key }, isCertain);
    }
  }

  stillExpected(): Baseline['expected'] {
    return [...this.expected.values()].flat();
  }
}
