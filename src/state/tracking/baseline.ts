import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { type CliError, errnoOf, reasonOf, usageError } from '../../core/errors';
import { entryOf } from '../../core/values/collections';
import { isObject, type JsonObject, parseJson, toJson } from '../../core/values/json';
import { OWNER_ONLY, replaceFile } from '../local/files';
import { isFromNewerRelease } from '../local/settings';
import { COVERAGE, type Coverage } from './coverage';
import { BASELINE_NAME } from './folder';
import { KEPT, type Kept } from './kept';

const KEY = { namespace: v.string(), key: v.string() };
/** A write of ours that may or may not turn up. With no `after` it is a delete. */
const EXPECTED = v.object({
  ...KEY,
  after: v.optional(KEPT),
  /** What its run read there first, if that was after the last thing known. */
  replaced: v.optional(v.object({ before: v.optional(KEPT) })),
  /** A look after this time that does not find it shows that it never came. */
  until: v.number(),
});
/**
 * A change that someone else made to one key, and the time when it was last known not to be there.
 */
const FOUND = v.object({
  ...KEY,
  before: v.optional(KEPT),
  after: v.optional(KEPT),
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

/** What this machine last knew of a server's store. docs/files.md describes its file. */
export class Baseline {
  readonly keys = new Map<string, Map<string, Kept>>();
  coverage: Coverage[] = [];
  expected: Expected[] = [];
  /** Changes that came to light outside the scope of the run that found them. */
  unreported: Found[] = [];
  /** The files of own writes that it has taken in. */
  absorbed: string[] = [];

  get(namespace: string, key: string): Kept | undefined {
    return this.keys.get(namespace)?.get(key);
  }

  put(namespace: string, key: string, kept: Kept | undefined): void {
    const own = entryOf(this.keys, namespace, () => new Map());
    if (kept) own.set(key, kept);
    else own.delete(key);
    if (own.size === 0) this.keys.delete(namespace);
  }

  /** Empty when there is none yet. */
  static read(folder: string): Baseline {
    const path = join(folder, BASELINE_NAME);
    const unusable = (why: string): CliError =>
      usageError(`Cannot use ${path}: ${why}.`, 'Delete that file to take a new starting point.');
    const baseline = new Baseline();
    let data: unknown;
    try {
      data = parseJson(readFileSync(path, 'utf8'));
    } catch (error) {
      if (errnoOf(error) === 'ENOENT') return baseline;
      throw unusable(errnoOf(error) ? reasonOf(error) : 'it is damaged');
    }
    if (!v.is(FILE, data))
      throw unusable(isFromNewerRelease(data) ? 'a newer ngkv wrote it' : 'it is damaged');
    for (const [namespace, values] of Object.entries(data.values)) {
      for (const [key, value] of Object.entries(values)) baseline.put(namespace, key, { value });
    }
    for (const [namespace, checks] of Object.entries(data.checks)) {
      for (const [key, check] of Object.entries(checks))
        baseline.put(namespace, key, { check: String(check) });
    }
    const { coverage, expected, unreported, absorbed } = data;
    return Object.assign(baseline, { coverage, expected, unreported, absorbed });
  }

  save(folder: string, server: string): void {
    const section = (member: 'value' | 'check'): object => {
      const namespaces = [...this.keys].map(([namespace, own]) => {
        const entries = [...own].filter(([, kept]) => member in kept);
        return [
          namespace,
          entries.map(([key, kept]) => [key, 'value' in kept ? kept.value : kept.check]),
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
    replaceFile(join(folder, BASELINE_NAME), toJson(file), OWNER_ONLY);
  }
}
