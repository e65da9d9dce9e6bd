import { isSecret } from '../../core/conventions/secret-signs';
import { EXIT } from '../../core/errors';
import { noteNaming, plural, someOf } from '../../core/values/text';
import { type Intent, isEmpty, type Plan, pathOf } from '../../plan/model';
import { deniedRead } from '../../server/read-errors';
import type { Snapshot } from '../../server/snapshot';
import type { Handler } from '../define';
import { carryOut, withNotes } from '../writing/carry-out';
import type * as commands from './apply';
import { type Input, readFiles } from './files';
import { planFor } from './plan';
import { type Job, withTokenAdvice } from './token-advice';

function exposureNotes(intents: Intent[]): string[] {
  const exposed = intents.filter(
    (intent) =>
      intent.op === 'set' && intent.secret && !isSecret(intent.namespace, intent.key, intent.value),
  );
  if (exposed.length === 0) return [];
  return [
    `Later commands will show and export what !env gives to ${someOf(exposed.map(pathOf))}. ` +
      'A key that ends in _token or _secret stays masked.',
  ];
}

function jobOf({ file, prune, only, exclude }: Input, writes: boolean): Job {
  return { file, prune, only, exclude, writes };
}

/** The plan itself is a diff's answer, so a value that cannot be read is an error, not a change. */
function assertAllRead({ changes }: Plan, snapshot: Snapshot): void {
  const unread = changes.filter(({ before_unknown }) => before_unknown);
  for (const { namespace, key } of unread)
    snapshot.assertDecodable(namespace, (each) => each === key);
  if (unread.length > 0)
    throw deniedRead(`${plural(unread.length, 'key')} to compare`, unread.map(pathOf));
}

export const apply: Handler<typeof commands.apply> = async (session, input) => {
  const files = await readFiles(session, input);
  return withTokenAdvice(session, jobOf(input, true), async () => {
    const { made, notes } = await planFor(session, files, input, { applies: true });
    return withNotes(await carryOut(session, made, input), [
      ...notes,
      ...exposureNotes(files.wanted),
    ]);
  });
};

export const diff: Handler<typeof commands.diff> = async (session, input) => {
  const files = await readFiles(session, input);
  return withTokenAdvice(session, jobOf(input, false), async () => {
    const { made, snapshot, notes, notCompared } = await planFor(session, files, input, {
      applies: false,
    });
    assertAllRead(made, snapshot);
    const json = { not_compared: notCompared };
    const report = await carryOut(session, made, { dryRun: true }, { json });
    const count = plural(notCompared.length, 'secret key');
    const gaps = noteNaming(
      `Did not compare ${count} that this token may not read`,
      notCompared,
      20,
    );
    return {
      ...withNotes(report, [...notes, ...gaps]),
      exit: isEmpty(made) ? 0 : EXIT.drift,
    };
  });
};
