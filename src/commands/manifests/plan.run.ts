import { CliError } from '../../core/errors';
import { ngkvCommand } from '../../core/values/shell';
import { Document, nothing, type View } from '../../core/view';
import { MAX_MANIFEST_BYTES } from '../../features/manifests/budget';
import { claimedPlan } from '../../features/saved-plans/format';
import { msg } from '../../features/saved-plans/messages';
import { forReview, savedPlanText } from '../../features/saved-plans/save';
import type { Plan } from '../../plan/model';
import { saveFile, wouldReplace } from '../../state/local/files';
import { readText } from '../../state/local/input';
import type { Handler } from '../define';
import type { Session } from '../session';
import { carryOut } from '../writing/carry-out';
import { planFor } from './compare';
import { readFiles } from './files';
import type * as commands from './plan';
import { jobOf, withTokenAdvice } from './token-advice';

/** Only an earlier plan is replaced, so that `-o` can never destroy a manifest. */
async function assertReplaceable({ surroundings }: Session, file: string): Promise<void> {
  if (!wouldReplace(file)) return;
  const text = await readText(file, { surroundings, limit: 4 * MAX_MANIFEST_BYTES }).catch(
    () => '',
  );
  if (!claimedPlan(text)) throw new CliError('refused', msg.notAPlan({ file }), msg.nameAnother);
}

async function inMarkdown(session: Session, plan: Plan, report: View): Promise<View> {
  const { planInMarkdown } = await import('../../ui/output/markdown');
  const text = await planInMarkdown(plan, session.secrets, session.terminal.words);
  return { ...report, parts: () => [new Document(text)] };
}

export const plan: Handler<typeof commands.plan> = async (session, input) => {
  const { output: file, format } = input;
  if (file && file !== '-') await assertReplaceable(session, file);
  const files = await readFiles(session, input);
  const { made } = await withTokenAdvice(session, jobOf(input, false), () =>
    planFor(session, files, input, file ? 'save' : 'show'),
  );
  const shown = forReview(made, files.manifest, session.secrets);
  shown.notes = [...shown.notes, ...(await session.takePendingNotes())];
  const text = file && (await savedPlanText(shown, files.manifest, await session.client()));
  if (file === '-' && text)
    return {
      json: () => new Document(text),
      parts: () => [new Document(text)],
      notes: shown.notes,
    };
  if (file && text) saveFile(file, text);

  const report = await carryOut(session, shown, { dryRun: true, yes: true }, { json: { file } });
  await session.show(format === 'markdown' ? await inMarkdown(session, shown, report) : report);
  if (file) session.tell(msg.saved({ file, command: ngkvCommand('apply', [file]) }));
  return nothing();
};
