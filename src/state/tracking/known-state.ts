import { join } from 'node:path';
import * as v from 'valibot';
import { usageError } from '../../core/errors';
import { entryOf } from '../../core/values/collections';
import { isObject, type JsonObject, toJson } from '../../core/values/json';
import { OWNER_ONLY, replaceFile } from '../local/files';
import { readStored } from '../local/stored';
import { COVERAGE, type Coverage } from './coverage';
import { KNOWN_STATE_FILE } from './folder';
import { msg } from './messages';
import { TRACKED_VALUE, type TrackedValue } from './tracked-value';

const KEY = { namespace: v.string(), key: v.string() };
/** A write of ours whose outcome is unknown, so that it may still show. No `after` means a delete. */
const EXPECTED = v.object({
  ...KEY,
  after: v.optional(TRACKED_VALUE),
  /** The value that the writing run read first, if it read later than our last knowledge of the key. */
  replaced: v.optional(v.object({ before: v.optional(TRACKED_VALUE) })),
  /** If a read after this time does not find the write, it never arrived. */
  until: v.number(),
});
/**
 * A change that someone else made to one key, at some time after `since`.
 */
const FOUND = v.object({
  ...KEY,
  before: v.optional(TRACKED_VALUE),
  after: v.optional(TRACKED_VALUE),
  since: v.number(),
});
const BY_NAMESPACE = v.custom<Record<string, JsonObject>>(
  (data) => isObject(data) && Object.values(data).every(isObject),
);

const FILE = v.object({
  version: v.literal(1),
  server: v.string(),
  coverage: v.array(COVERAGE),
  values: BY_NAMESPACE,
  checks: BY_NAMESPACE,
  expected: v.array(EXPECTED),
  unreported: v.array(FOUND),
  absorbed: v.array(v.string()),
});

export type Expected = v.InferOutput<typeof EXPECTED>;
export type Found = v.InferOutput<typeof FOUND>;

/** What this machine last knew of a server's store. docs/reference/files.md describes its file. */
export class KnownState {
  readonly keys = new Map<string, Map<string, TrackedValue>>();
  coverage: Coverage[] = [];
  expected: Expected[] = [];
  /** Changes outside the scope of the run that found them. They wait for a run that covers them. */
  unreported: Found[] = [];
  /** The files of own writes that are already applied to `keys`, and so may be deleted. */
  absorbed: string[] = [];

  get(namespace: string, key: string): TrackedValue | undefined {
    return this.keys.get(namespace)?.get(key);
  }

  put(namespace: string, key: string, tracked: TrackedValue | undefined): void {
    const own = entryOf(this.keys, namespace, () => new Map());
    if (tracked) own.set(key, tracked);
    else own.delete(key);
    if (own.size === 0) this.keys.delete(namespace);
  }

  /** Returns an empty state if `track` has not run yet. */
  static read(folder: string): KnownState {
    const path = join(folder, KNOWN_STATE_FILE);
    const known = new KnownState();
    const read = readStored(path, FILE);
    if (!read) return known;
    if ('unusable' in read) {
      throw usageError(msg.unusable({ path, why: read.unusable }), msg.deleteIt);
    }
    const { data } = read;
    for (const [namespace, values] of Object.entries(data.values)) {
      for (const [key, value] of Object.entries(values)) known.put(namespace, key, { value });
    }
    for (const [namespace, checks] of Object.entries(data.checks)) {
      for (const [key, check] of Object.entries(checks))
        known.put(namespace, key, { check: String(check) });
    }
    const { coverage, expected, unreported, absorbed } = data;
    return Object.assign(known, { coverage, expected, unreported, absorbed });
  }

  save(folder: string, server: string): void {
    const section = (member: 'value' | 'check'): object => {
      const namespaces = [...this.keys].map(([namespace, own]) => {
        const entries = [...own].filter(([, tracked]) => member in tracked);
        return [
          namespace,
          entries.map(([key, tracked]) => [
            key,
            'value' in tracked ? tracked.value : tracked.check,
          ]),
        ] as const;
      });
      const filled = namespaces.filter(([, entries]) => entries.length > 0);
      return Object.fromEntries(
        filled.map(([namespace, entries]) => [namespace, Object.fromEntries(entries)]),
      );
    };
    const { coverage, expected, unreported, absorbed } = this;
    const file = {
      version: 1,
      server,
      coverage,
      values: section('value'),
      checks: section('check'),
      expected,
      unreported,
      absorbed,
    };
    replaceFile(join(folder, KNOWN_STATE_FILE), toJson(file), OWNER_ONLY);
  }
}
