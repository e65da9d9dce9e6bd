import { MARKER } from '../core/conventions/namespaces';
import type { Reading } from '../core/conventions/values';
import type { Message, Text } from '../core/language';
import type { RiskCode } from '../core/risk-codes';
import type { Json, JsonObject } from '../core/values/json';
import { showName, showPath } from '../core/values/text';
import type { Snapshot } from '../server/snapshot';
import type { Action, Step } from './steps';

export interface SetIntent extends Reading {
  op: 'set';
  namespace: string;
  key: string;
  /** Masked although nothing about the key or the value says so. */
  secret?: boolean;
  /** Where the value was written down, such as `fleet.yaml:12`. */
  origin?: Text;
  /**
   * The value was made from nothing at all, which is what a failed command or an unset variable
   * gives.
   */
  fromEmpty?: 'file' | 'argument' | 'field' | 'null';
}

/** A state that a command asks for. The plan keeps those that are not already so. */
export type Intent =
  | SetIntent
  | { op: 'delete'; namespace: string; key: string; secret?: boolean }
  | { op: 'create-namespace' | 'delete-namespace'; namespace: string; origin?: Text };

/** One write to the store: plain data, as `--json` prints it and the history keeps it. */
export interface Change extends Step {
  op: Intent['op'];
  namespace: string;
  key?: string;
  /** Absent when the key was. For a deleted namespace, an object of its keys. */
  before?: Json;
  before_unknown?: true;
  after?: Json;
  /** Only in a change made elsewhere: the new value is a secret that was not kept. */
  after_unknown?: true;
  /** With `after_unknown`: enough of a hash to see that the new value is still there. */
  after_check?: { salt: string; check: string };
  /** With `before_unknown`: the old value could be read, but was not kept. */
  not_kept?: true;
  /** The same for a deleted namespace: the keys that it had beside those in `before`. */
  lost_keys?: string[];
  secret?: true;
}

/** A key, or with no `key` a whole namespace. */
export type Place = Pick<Change, 'namespace' | 'key'>;

/** What an intent or a change does, and to what. */
export type Target = Pick<Change, 'op' | 'namespace' | 'key'>;

/** A reason why a plan needs confirmation. */
export interface Risk {
  code: RiskCode;
  message: Message;
  /** The changes that bring it about. Absent when it is the plan as a whole. */
  keys?: Place[];
}

/** All that a command is about to do, as plain data that survives JSON. */
export interface Plan {
  server: { url: string; name: string };
  /** The hold of the write lock under which it was read. Under any other, its keys are read again. */
  lockId?: string;
  changes: Change[];
  /** Keys that it leaves alone but relies on. They are read again whenever its own keys are. */
  restsOn?: Change[];
  /** The names of the agents that the changes touch, by UUID. */
  names: Record<string, string>;
  /** Steps that are no KV writes, in stages. They are sent after the sets and before the deletes. */
  actions: Action[][];
  risks: Risk[];
  /** What whoever carries it out should know. */
  notes: Message[];
  /** As a move needs: a stage waits for all before it, and what is deleted is read again first. */
  inOrder?: boolean;
  /** What `undo` says of the part that it cannot take back. The history keeps it. */
  irreversible?: Message;
  /** A namespace that someone else has created meanwhile is a failure, and not a step saved. */
  needsNewNamespaces?: boolean;
}

export function risk(code: RiskCode, message: Message, keys?: Place[]): Risk {
  return { code, message, keys: keys?.map(({ namespace, key }) => ({ namespace, key })) };
}

export function set(
  namespace: string,
  key: string,
  reading: Reading & Partial<SetIntent>,
): SetIntent {
  return { ...reading, op: 'set', namespace, key };
}

export function remove(namespace: string, key: string): Intent {
  return { op: 'delete', namespace, key };
}

/** A plan that writes no key. */
export function planActions(
  { client, lockId }: Snapshot,
  actions: Action[][],
  risks: Risk[] = [],
): Plan {
  const server = { url: client.url, name: client.name };
  return { server, lockId, changes: [], names: {}, actions, risks, notes: [] };
}

export function isEmpty({ changes, actions }: Plan): boolean {
  return changes.length === 0 && actions.every((stage) => stage.length === 0);
}

export function pathOf({ namespace, key }: Place): string {
  return key === undefined ? showName(namespace) : showPath(namespace, key);
}

/** Stands for a key or a namespace in a `Map` or a `Set`. Unlike its path, it is never ambiguous. */
export function placeId(namespace: string, key?: string): string {
  return JSON.stringify([namespace, key]);
}

export type KeyChange = Change & { key: string };

/** Every key that a change touched: deleting a namespace deleted each of its keys. */
export function keyChanges(change: Change): KeyChange[] {
  if (change.key !== undefined) return [change as KeyChange];
  return Object.entries((change.before ?? {}) as JsonObject)
    .filter(([key, before]) => key !== MARKER || before !== null)
    .map(([key, before]) => ({ ...change, op: 'delete', key, before, before_unknown: undefined }));
}

/** Whether a change is to any of the chosen keys. A namespace itself goes by its marker. */
export function touches(
  change: Change,
  isChosen: (namespace: string, key: string) => boolean,
): boolean {
  return [change, ...keyChanges(change)].some(({ namespace, key = MARKER }) =>
    isChosen(namespace, key),
  );
}
