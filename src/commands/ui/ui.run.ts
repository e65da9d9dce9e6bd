import { stripVTControlCharacters } from 'node:util';
import { CliError, usageError } from '../../core/errors';
import { Document, nothing, type View } from '../../core/view';
import { msg as fleetMsg } from '../../features/fleet/messages';
import { type Selection, select } from '../../features/fleet/select';
import { browse } from '../../ui/screen/browse';
import { FleetScreen } from '../../ui/screen/screen';
import { painted } from '../../ui/screen/text';
import { Transcript } from '../../ui/screen/transcript';
import type { Handler } from '../define';
import type { Session } from '../session';
import { reportOn } from './changes';
import type { Flags } from './jobs';
import { LiveFleet, TO_LOAD } from './live-fleet';
import { msg } from './messages';
import { mayWrite, ScreenOperations } from './operations';
import { Refresher } from './refresher';
import type * as commands from './ui';

/** Shows the fleet until the person leaves, and reports what was changed. */
export async function openScreen(
  session: Session,
  selection: Selection,
  flags: Flags = {},
): Promise<View> {
  const { surroundings, secrets } = session;
  if (!session.isInteractive || surroundings.env.TERM === 'dumb')
    throw usageError(msg.needsTerminal, msg.useList);
  // What the connection says, such as the lines of --verbose, is printed when the screen has closed.
  const log = new Transcript(session.terminal, secrets);
  const connected = session.forCommand({ writes: !flags.dryRun }, log);
  try {
    const snapshot = await connected.unlockedSnapshot();
    const selected = await session.progress(fleetMsg.reading, () =>
      select(snapshot, selection, TO_LOAD),
    );
    const screen = new FleetScreen(surroundings, { ...session.terminal, secrets }, selected);
    const refresher = new Refresher(screen, new LiveFleet(selected, selection));
    const operations = new ScreenOperations(connected, screen, refresher, flags);
    operations.isReadOnly =
      !flags.dryRun && !mayWrite((await snapshot.client.identity()).grants, selected.fleet.agents);
    screen.mode = flags.dryRun ? msg.dryRun : operations.isReadOnly ? msg.readOnly : undefined;
    const [warning] = [...log.notes, ...selected.notes];
    const status = warning && painted({ text: warning, colour: 'yellow' }, screen.style);

    const { display } = screen;
    let isReading = false;
    try {
      display.open();
      const browsing = browse(screen, operations, status);
      refresher.start();
      await session.handlingInterrupts(
        () => display.end(),
        () => Promise.race([display.ended, browsing, refresher.crashed]),
      );
    } finally {
      refresher.stop();
      isReading = (await operations.windDown()) || refresher.isBusy;
      display.close();
      await session.tell([linesOf(log)], true);
      await session.show(reportOn(operations.changes, snapshot.client));
    }
    // A server that is away could keep a read waiting for its whole time limit.
    if (isReading) surroundings.exit(display.exitCode ?? 0);
    return nothing(display.exitCode);
  } catch (error) {
    await session.tell([linesOf(log)], true);
    throw error instanceof CliError
      ? await (await import('../explain')).explain(connected, error)
      : error;
  } finally {
    await connected.close();
  }
}

function linesOf(log: Transcript): Document {
  return new Document(
    log
      .take()
      .map((line) => `${stripVTControlCharacters(line)}\n`)
      .join(''),
  );
}

export const ui: Handler<typeof commands.ui> = (session, input) => openScreen(session, input);
