import type { TypedRule } from '../../core/conventions/catalogue';
import { valueProblem } from '../../core/conventions/checks';
import { GLOBAL } from '../../core/conventions/namespaces';
import {
  isConflict,
  limitNamed,
  type Preference,
  type StoredLimit,
} from '../../core/conventions/retention';
import type { Message } from '../../core/language';
import { at } from '../../core/messages';
import type { Snapshot } from '../../server/snapshot';
import type { Rows } from '../../server/tables';

export interface StoredWindow {
  /** Milliseconds; absent when there is no limit. */
  window?: number;
  /** Why nothing may be deleted under these limits. */
  problem?: Message;
  /** The agent's limit and `global`'s differ, and the longer was taken. */
  isLonger?: boolean;
}

/** The values that count: both, unless one is preferred and is set. */
function limitsThatCount(
  snapshot: Snapshot,
  rule: TypedRule,
  uuid?: string,
  prefer?: Preference,
): StoredLimit {
  const agent = () => (uuid === undefined ? undefined : snapshot.need(uuid, rule.key));
  const global = () => snapshot.need(GLOBAL, rule.key);
  if (prefer === 'agent' && agent() !== undefined) return { agent: agent() };
  if (prefer === 'global' && global() !== undefined) return { global: global() };
  return { agent: agent(), global: global() };
}

/** Clean-up workers differ on which limit wins, so purge keeps whatever either kind would. */
export function storedWindow(
  snapshot: Snapshot,
  { table, uuid }: Rows,
  prefer?: Preference,
): StoredWindow {
  const rule = limitNamed(table.name);
  const limit = limitsThatCount(snapshot, rule, uuid, prefer);
  const windows: number[] = [];
  for (const [namespace, value] of [
    [uuid ?? '', limit.agent],
    [GLOBAL, limit.global],
  ] as const) {
    if (value === undefined) continue;
    const problem = valueProblem(
      rule.type,
      { value },
      snapshot.client.secrets.covers(namespace, rule.key, value),
    );
    if (problem) return { problem: at(`${namespace}/${rule.key}`, problem) };
    windows.push(value as number);
  }
  return windows.length === 0 ? {} : { window: Math.max(...windows), isLonger: isConflict(limit) };
}
