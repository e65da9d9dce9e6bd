import type { Message } from '../../core/language';
import { type Plan, planActions, risk } from '../../plan/model';
import { type Action, action } from '../../plan/steps';
import { PAGES_PER_CALL, type ResultOf } from '../../server/methods';
import type { Snapshot } from '../../server/snapshot';
import type { SqliteFile } from './database';
import { msg } from './messages';

function step(op: 'incremental_vacuum' | 'vacuum' | 'checkpoint', description: Message): Action {
  const request = { method: `sql:${op}`, params: {} } as const;
  return action({ op: op.replace('_', '-'), target: 'database', description, request });
}

/** In parts, so that the server can store its agents' reports in between. */
function incrementalSteps({ freeBytes, pageBytes }: SqliteFile): Action[] {
  const most = PAGES_PER_CALL * pageBytes;
  const parts = Math.ceil(freeBytes / most);
  return Array.from({ length: parts }, (_, done) => {
    const bytes = Math.min(most, freeBytes - done * most);
    return step('incremental_vacuum', msg.giveBack({ bytes, part: done + 1, parts }));
  });
}

/** The file gets smaller only at a checkpoint, which empties the write-ahead log as well. */
export function planShrink(snapshot: Snapshot, file: SqliteFile): Plan {
  const checkpoint = [step('checkpoint', msg.emptyLog)];
  if (file.isIncremental || file.freeBytes === 0)
    return planActions(snapshot, [incrementalSteps(file), checkpoint]);
  const rewrite = step('vacuum', msg.rewrite({ bytes: file.freeBytes }));
  const blocks = risk('vacuum', msg.blocksServer({ bytes: 2 * (file.bytes - file.freeBytes) }));
  return planActions(snapshot, [[rewrite], checkpoint], [blocks]);
}

/** Whether another user of the database kept the applied plan's checkpoint from finishing. */
export function wasBusy({ actions }: Plan): boolean {
  const result = actions.flat().at(-1)?.result as ResultOf<'sql:checkpoint'>;
  return result.data[0].busy !== 0;
}
