import { MARKER } from '../conventions/namespaces';
import type { Reading } from '../conventions/values';
import type { Json, JsonObject } from '../values/json';

export interface SetIntent extends Reading {
  op: 'set';
  namespace: string;
  key: string;
  /** Masked although nothing about the key or the value says so. */
  secret?: boolean;
  /** Where the value was written down, such as `fleet.yaml:12`. */
  origin?: string;
}

/** A state that a command asks for. The plan keeps those that are not already so. */
export type Intent =
  | SetIntent
  | { op: 'delete'; namespace: string; key: string; secret?: boolean }
  | { op: 'create-namespace' | 'delete-namespace'; namespace: string; origin?: string };

export type Status = 'planned' | 'applied' | 'failed' | 'skipped' | 'unknown';

/** One step of a plan: plain data, as `--json` prints it and the history stores it. */
export interface Change {
  op: Intent['op'];
  namespace: string;
  key?: string;
  /** Absent when the key was. For a deleted namespace, an object of its keys. */
  before?: Json;
  before_unknown?: true;
  after?: Json;
  status: Status;
  secret?: true;
  error?: string;
}

export interface WriteOptions {
  dryRun?: boolean;
  yes?: boolean;
  validate?: boolean;
  history?: boolean;
}

export function set(namespace: string, key: string, reading: Reading): SetIntent {
  return { op: 'set', namespace, key, ...reading };
}

export function remove(namespace: string, key: string): Intent {
  return { op: 'delete', namespace, key };
}

export function mayHaveChanged({ status }: { status: Status }): boolean {
  return status === 'applied' || status === 'unknown';
}

export function pathOf({ namespace, key }: { namespace: string; key?: string }): string {
  return key === undefined ? namespace : `${namespace}/${key}`;
}

type KeyChange = Change & { key: string };

/** Every key that a change touched: deleting a namespace deleted each of its keys. */
export function keyChanges(change: Change): KeyChange[] {
  if (change.key !== undefined) return [change as KeyChange];
  return Object.entries((change.before ?? {}) as JsonObject)
    .filter(([key, before]) => key !== MARKER || before !== null)
    .map(([key, before]) => ({ ...change, op: 'delete', key, before, before_unknown: undefined }));
}
