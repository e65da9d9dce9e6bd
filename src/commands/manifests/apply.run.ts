import { EXIT } from '../../core/errors';
import { isEmpty, type Plan, pathOf } from '../../plan/model';
import { deniedRead } from '../../server/read-errors';
import type { Snapshot } from '../../server/snapshot';
import type { Handler } from '../define';
import { carryOut } from '../writing/carry-out';
import type * as commands from './apply';
import { planFor } from './compare';
import { exposureNotes, readFiles } from './files';
import { msg } from './messages';
import { jobOf, withTokenAdvice } from './token-advice';

/** The plan itself is a diff's answer, so a value that cannot be read is an error, not a change. */
function assertAllRead({ changes }: Plan, snapshot: Snapshot): void {
  const unread = changes.filter(({ before_unknown }) => before_unknown);
  for (const { namespace, key } of unread)
    snapshot.assertDecodable(namespace, (each) => each === key);
  if (unread.length > 0)
    throw deniedRead(msg.cannotCompare({ count: unread.length }), unread.map(pathOf));
}

export const apply: Handler<typeof commands.apply> = async (session, input) => {
  const files = await readFiles(session, input);
  const { savedPlan } = files.manifest;
  if (savedPlan) return (await import('./apply-saved')).applySaved(session, savedPlan, input);
  return withTokenAdvice(session, jobOf(input, true), async () => {
    const { made } = await planFor(session, files, input, 'apply');
    made.notes.push(...exposureNotes(files.wanted));
    return carryOut(session, made, input);
  });
};

export const diff: Handler<typeof commands.diff> = async (session, input) => {
  const files = await readFiles(session, input);
  return withTokenAdvice(session, jobOf(input, false), async () => {
    const { made, snapshot, notCompared } = await planFor(session, files, input, 'diff');
    assertAllRead(made, snapshot);
    if (notCompared.length > 0) made.notes.push(msg.notCompared({ paths: notCompared }));
    const json = { not_compared: notCompared };
    const report = await carryOut(session, made, { dryRun: true }, { json });
    return { ...report, exit: isEmpty(made) ? 0 : EXIT.drift };
  });
};
