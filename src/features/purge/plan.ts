import type { Preference } from '../../core/conventions/retention';
import { inEnglish, type Message } from '../../core/language';
import { isObject } from '../../core/values/json';
import { nameFor } from '../../plan/names';
import { type Action, action, type Status } from '../../plan/steps';
import type { Snapshot } from '../../server/snapshot';
import { deleteRowsUpTo, type Rows } from '../../server/tables';
import { type StaticCut, staticCutter } from './current-static';
import { type Cutoff, findCutoffs, type Keep } from './cutoffs';
import { msg } from './messages';
import { assertJsResultPermissions } from './permissions';
import { type StoredWindow, storedWindow } from './windows';

/** What a purge does with one set of rows. */
export interface Purge extends Rows, Keep, Cutoff, StoredWindow {
  /** `summary of oslo-1` */
  label: Message;
  /** None when it is skipped; more than one around a static row that is spared. */
  deletes: Action[];
  /** Why it is skipped. */
  reason?: Message;
  /** Static rows were spared only because the token may not read enough to tell them apart. */
  isUnsure?: boolean;
}

export interface PurgeRule {
  olderThan?: number;
  maxRecords?: number;
  prefer?: Preference;
}

function purgeFor(
  snapshot: Snapshot,
  rows: Rows,
  { olderThan, maxRecords, prefer }: PurgeRule,
): Purge {
  const { table, uuid } = rows;
  const label = uuid
    ? msg.ofAgent({ table: table.name, name: nameFor(snapshot, uuid) })
    : msg.wholeTable({ table: table.name });
  const stored =
    olderThan === undefined ? storedWindow(snapshot, rows, prefer) : { window: olderThan };
  const hasNoRule = stored.window === undefined && maxRecords === undefined;
  const reason = stored.problem ?? (hasNoRule ? msg.noLimit : undefined);
  return {
    ...rows,
    ...stored,
    label,
    deletes: [],
    reason,
    maxRecords: reason ? undefined : maxRecords,
  };
}

function cut(purge: Purge, cutStatic?: (keepFrom: number) => StaticCut): void {
  const { keepFrom, label } = purge;
  if (keepFrom === undefined) {
    purge.reason = purge.newest === undefined ? msg.noRows : msg.withinLimit;
    return;
  }
  const { spans, isUnsure } = cutStatic?.(keepFrom) ?? {
    spans: [{ to: keepFrom - 1 }],
    isUnsure: false,
  };
  purge.isUnsure = isUnsure;
  purge.deletes = spans.map((span) =>
    action({
      op: 'delete-rows',
      target: inEnglish(label),
      description: label,
      request: deleteRowsUpTo(purge, span),
    }),
  );
}

export async function planPurge(
  snapshot: Snapshot,
  sets: Rows[],
  rule: PurgeRule,
): Promise<Purge[]> {
  const { client } = snapshot;
  const purges = sets.map((rows) => purgeFor(snapshot, rows, rule));
  const due = purges.filter(({ reason }) => reason === undefined);
  if (due.some(({ table }) => table.area === 'js_result')) await assertJsResultPermissions(client);
  const [cutoffs, cutters] = await Promise.all([
    findCutoffs(client, due, client.now()),
    Promise.all(
      due.map((purge) => (purge.table.name === 'static' ? staticCutter(client, purge) : undefined)),
    ),
  ]);
  for (const [i, purge] of due.entries()) cut(Object.assign(purge, cutoffs[i]), cutters[i]);
  return purges;
}

/** The worst of what became of its deletes. */
export function statusOf({ deletes }: Purge): Status {
  const worstFirst = ['unknown', 'failed', 'skipped', 'planned', 'applied'] as const;
  return worstFirst.find((status) => deletes.some((each) => each.status === status)) ?? 'skipped';
}

/** How many rows went; `undefined` while that is not known. */
export function deletedBy(purge: Purge): number | undefined {
  if (['planned', 'unknown'].includes(statusOf(purge))) return undefined;
  return purge.deletes.reduce(
    (sum, { result }) => sum + (isObject(result) ? Number(result.deleted ?? 0) : 0),
    0,
  );
}

/** How many rows are known to have gone. */
export function totalDeleted(purges: Purge[]): number {
  return purges.reduce((sum, each) => sum + (deletedBy(each) ?? 0), 0);
}
