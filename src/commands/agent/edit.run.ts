import { CliError, cancelled, EXIT, nobodyToAsk, usageError } from '../../core/errors';
import { nothing } from '../../core/view';
import { labelOf } from '../../features/fleet/agent';
import { Fleet } from '../../features/fleet/fleet';
import { isGone } from '../../features/fleet/roster';
import { isSelecting } from '../../features/fleet/select';
import type { Handler } from '../define';
import { selectToChange } from '../selecting';
import type { Session } from '../session';
import type * as commands from './edit';
import { msg } from './edit.messages';
import { shortLabel } from './edit-label';
import { type EditInput, editOne, type Visit } from './edit-one';
import { afterSaving, hasAnythingToReport, reportOn } from './edit-report';

/**
 * An editor has no key of ours to skip or to stop with, so a person is asked before each further
 * agent.
 */
async function isWanted(session: Session, { agent, place }: Visit): Promise<boolean> {
  const label = shortLabel(labelOf(agent), session.secrets);
  return !session.isInteractive || session.confirm(msg.editNext({ name: label, place }), true);
}

/**
 * The agent as it is now, since those before it may have taken long. Nothing if it has been
 * retired.
 */
async function readAgain(
  session: Session,
  visit: Visit,
  input: EditInput,
): Promise<Fleet | undefined> {
  const { uuid, state } = visit.agent;
  const inclusion = { deleted: input.deleted, createNs: true };
  const fleet = await Fleet.load(await session.unlockedSnapshot(), inclusion, { only: [uuid] });
  const agent = fleet.find(uuid);
  const hasVanished = visit.agent.values.size > 0 && fleet.snapshot.exists(uuid) === false;
  if (hasVanished || (isGone(agent.state) && !isGone(state))) {
    session.note(msg.deletedMeanwhile({ name: labelOf(visit.agent) }));
    return undefined;
  }
  visit.agent = agent;
  return fleet;
}

async function visitEach(
  session: Session,
  first: Fleet,
  visits: Visit[],
  input: EditInput,
): Promise<void> {
  for (const [i, visit] of visits.entries()) {
    const isSkipped = i > 0 && input.editor && !(await isWanted(session, visit));
    const fleet = isSkipped ? undefined : i === 0 ? first : await readAgain(session, visit, input);
    const view = fleet && (await editOne(session, fleet, visit, input));
    visit.isOver = true;
    // `--json` prints one document, at the end.
    if (view) await session.show({ ...view, json: nothing().json });
    else session.tell(msg.skipped({ name: shortLabel(labelOf(visit.agent), session.secrets) }));
  }
}

export const edit: Handler<typeof commands.edit> = async (session, input) => {
  if (!input.editor && !session.isInteractive) throw usageError(msg.formNeedsTerminal, msg.useSet);
  if (!isSelecting(input)) {
    if (input.editor) throw usageError(msg.editorNeedsAgent, msg.nameTheAgent);
    // The screen asks about every change, whatever --yes or --allow say.
    const { dryRun, validate, history, timeZone, expireFormat } = input;
    const { openScreen } = await import('../ui/ui.run');
    return openScreen(session, input, { dryRun, validate, history, timeZone, expireFormat });
  }
  const { fleet, agents } = await selectToChange(session, input);
  if (agents.length > 1 && !session.isInteractive && !input.yes && !input.dryRun) {
    throw nobodyToAsk(msg.editsMany({ count: agents.length }), msg.addYes);
  }
  const visits = agents.map(
    (agent, i): Visit => ({
      agent,
      place: agents.length > 1 ? msg.place({ number: i + 1, count: agents.length }) : undefined,
    }),
  );
  const reportSoFar = async (): Promise<void> => {
    if (hasAnythingToReport(visits)) await session.show(reportOn(visits, fleet.snapshot));
  };
  // Prompts and writes see to Ctrl-C themselves. This is for one that comes between them.
  const onInterrupt = async (): Promise<void> => {
    await reportSoFar();
    session.tell(afterSaving(visits, cancelled(), session.secrets).text);
    session.surroundings.exit(EXIT.cancelled);
  };
  try {
    await session.handlingInterrupts(onInterrupt, () => visitEach(session, fleet, visits, input));
  } catch (error) {
    await reportSoFar();
    throw error instanceof CliError ? afterSaving(visits, error, session.secrets) : error;
  }
  return reportOn(visits, fleet.snapshot);
};
