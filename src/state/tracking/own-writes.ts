import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as v from 'valibot';
import { HOUR } from '../../core/conventions/durations';
import { MARKER } from '../../core/conventions/namespaces';
import type { Surroundings } from '../../core/surroundings';
import { type Json, toJson } from '../../core/values/json';
import { type Change, keyChanges } from '../../plan/model';
import { STATUSES } from '../../plan/steps';
import type { Client } from '../../server/client';
import { OWNER_ONLY, randomWord, replaceFile } from '../local/files';
import { readStored } from '../local/stored';
import { checkOf, TRACKED_VALUE, type TrackedValue } from './tracked-value';

// While a server is tracked, each write from this machine leaves a small file for the next `track`,
// which would otherwise report the write as someone else's. The history cannot serve for this: it
// can be turned off, trimmed or expired, and it keeps secrets where these files keep only a hash.

const STEP = v.object({
  namespace: v.string(),
  /** Absent when the whole namespace was deleted. A namespace is created by setting its marker. */
  key: v.optional(v.string()),
  before: v.optional(TRACKED_VALUE),
  before_unknown: v.optional(v.boolean()),
  after: v.optional(TRACKED_VALUE),
  status: v.picklist(STATUSES),
});

const WRITE = v.object({
  version: v.literal(1),
  server: v.string(),
  pid: v.number(),
  /** When the run last began to read, and when it finished. A killed run leaves no `end`. */
  start: v.number(),
  end: v.optional(v.number()),
  steps: v.array(STEP),
});

export type OwnStep = v.InferOutput<typeof STEP>;
export type OwnWrite = v.InferOutput<typeof WRITE> & { name: string };

const NAME = /^write-\d+-\w+\.json$/;

function stepsOf(
  changes: Change[],
  keep: (change: Change, value: Json) => TrackedValue,
): OwnStep[] {
  return changes.flatMap((change): OwnStep[] => {
    const { op, namespace, status } = change;
    if (op === 'create-namespace')
      return [{ namespace, key: MARKER, after: { value: null }, status }];
    const ofKeys = keyChanges(change).map(({ key, before, before_unknown, after }) => {
      const kept = (value: Json | undefined) =>
        value === undefined ? undefined : keep({ ...change, key }, value);
      return { namespace, key, before: kept(before), before_unknown, after: kept(after), status };
    });
    return op === 'delete-namespace'
      ? [...ofKeys, { namespace, before_unknown: change.before_unknown, status }]
      : ofKeys;
  });
}

/**
 * Notes a write before it is sent. Call what it returns afterwards, with the changes as they ended.
 */
export function noteOwnWrite(
  folders: string[],
  client: Client,
  planned: Change[],
  { start, keepsValues }: { start: number; keepsValues: boolean },
): (done: Change[]) => void {
  const { secrets, connection } = client;
  const { now, pid } = connection.surroundings;

  const name = `write-${String(now()).padStart(15, '0')}-${randomWord()}.json`;
  function save(changes: Change[], end?: number): void {
    for (const folder of folders) {
      const keep = ({ namespace, key = '', secret }: Change, value: Json): TrackedValue =>
        keepsValues && !secret && !secrets.covers(namespace, key, value)
          ? { value }
          : { check: checkOf({ value }, basename(folder)) };
      const steps = stepsOf(changes, keep).filter(
        ({ namespace, key = '' }) => !secrets.areIn(namespace) && !secrets.areIn(key),
      );
      replaceFile(
        join(folder, name),
        toJson({ version: 1, server: client.url, pid, start, end, steps }),
        OWNER_ONLY,
      );
    }
  }
  save(planned);
  return (done) => save(done, now());
}

/**
 * The writes, oldest first, each read only when it is reached. A damaged file is left out: `track`
 * may then report that write as someone else's, but it misses no change.
 */
export function* readOwnWrites(folder: string, except: ReadonlySet<string>): Generator<OwnWrite> {
  const names = readdirSync(folder).filter((name) => NAME.test(name) && !except.has(name));
  for (const name of names.sort()) {
    const read = readStored(join(folder, name), WRITE);
    if (read && 'data' in read) yield { ...read.data, name };
  }
}

export function isUnderWay(
  { pid, start, end }: OwnWrite,
  { now, isRunning }: Surroundings,
): boolean {
  return end === undefined && now() - start < 24 * HOUR && isRunning(pid);
}

export function forgetOwnWrites(folder: string, names: Iterable<string>): void {
  for (const name of names) rmSync(join(folder, name), { force: true });
}
