import { setTimeout as sleep } from 'node:timers/promises';
import { METADATA_PREFIX, PRIVATE_PREFIX } from '../../core/conventions/catalogue';
import { CliError, Declined } from '../../core/errors';
import type { Message } from '../../core/language';
import { common } from '../../core/messages';
import type { Colour } from '../../core/view';
import type { Agent } from '../../features/fleet/agent';
import { covers, type Grants } from '../../server/permissions';
import type { Operation, Operations } from '../../ui/screen/browse';
import { read } from '../../ui/screen/dialogs';
import { ScreenPerson } from '../../ui/screen/person';
import type { FleetScreen } from '../../ui/screen/screen';
import { askTag } from '../../ui/screen/tag-dialog';
import { painted } from '../../ui/screen/text';
import { PanelTranscript } from '../../ui/screen/transcript';
import { msg as editMsg } from '../agent/edit.messages';
import type { Session } from '../session';
import { lastUndoable, type ScreenWrite } from './changes';
import { editing, type Flags, hiding, type Job, renewing, tagging, undoing } from './jobs';
import { msg } from './messages';
import type { Refresher } from './refresher';

/** How long the next key waits for the list to show a change. */
const MOST_WAIT = 2000;

/** Whether the token may write any field of any of these agents. */
export function mayWrite(grants: Grants | undefined, agents: Agent[]): boolean {
  if (!grants) return true;
  const scoped = agents.filter(({ uuid }) => grants.namespaces.has(uuid));
  const patterns = [
    ...grants.patterns('kv', 'write'),
    ...scoped.flatMap(({ uuid }) => grants.patterns('kv', 'write', { kv_namespace: uuid })),
  ];
  return [METADATA_PREFIX, PRIVATE_PREFIX].some((prefix) =>
    patterns.some((pattern) => pattern.startsWith(prefix) || covers(pattern, prefix)),
  );
}

/** Carries out the screen's operations, each as a command in a session of its own. */
export class ScreenOperations implements Operations {
  readonly changes: ScreenWrite[] = [];
  isReadOnly = false;
  private current?: { session: Session; person: ScreenPerson; done: Promise<unknown> };

  constructor(
    private readonly connected: Session,
    private readonly screen: FleetScreen,
    private readonly refresher: Refresher,
    private readonly flags: Flags,
  ) {}

  available(): Operation[] {
    if (this.isReadOnly) return [];
    const onAgents: Operation[] = this.screen.listing.current
      ? ['edit', 'renew', 'tag', 'hide']
      : [];
    return lastUndoable(this.changes) ? [...onAgents, 'undo'] : onAgents;
  }

  async run(operation: Operation): Promise<string> {
    const { screen } = this;
    if (this.isReadOnly) return this.status(msg.mayNotWrite, 'yellow');
    if (operation === 'undo') return this.undo();
    const { targets, marks } = screen.listing;
    if (targets.length === 0) return marks.size > 0 ? this.status(msg.marksHidden, 'yellow') : '';
    if (operation === 'edit') return this.editEach(targets);
    if (operation !== 'tag') {
      const job = (operation === 'renew' ? renewing : hiding)(screen, targets);
      return (await this.runJob(job, targets)) ?? '';
    }
    const change = await askTag(screen, targets);
    return (change && (await this.runJob(tagging(screen, targets, change), targets))) ?? '';
  }

  /**
   * For leaving: stops a write that is under way, and waits until its outcome is known. A command
   * that has not been agreed to can no longer write. Returns whether one of those is still reading.
   */
  async windDown(): Promise<boolean> {
    const { current } = this;
    if (!current?.person.hasAgreed) return current !== undefined;
    current.session.interrupt();
    await current.done.catch(() => {});
    return false;
  }

  private status(text: Message, colour: Colour): string {
    return painted({ text, colour }, this.screen.style);
  }

  private async undo(): Promise<string> {
    const last = lastUndoable(this.changes);
    if (!last) return this.status(msg.nothingToUndo, 'yellow');
    return (await this.runJob(undoing(last.id, last.title), [], last)) ?? '';
  }

  /** Leaving one form ends the round. */
  private async editEach(agents: Agent[]): Promise<string> {
    let status = '';
    for (const [i, agent] of agents.entries()) {
      const place =
        agents.length > 1 ? editMsg.place({ number: i + 1, count: agents.length }) : undefined;
      const outcome = await this.runJob(editing(this.screen, agent, place), [agent]);
      if (outcome === undefined) break;
      status = outcome;
    }
    return status;
  }

  /** Runs the command, and notes what it changed, however it ends. */
  private async perform(job: Job, session: Session, undoes?: ScreenWrite): ReturnType<Job['run']> {
    const flags = { ...this.flags, reviewAll: true };
    try {
      // Only the sending has anything to stop, and it sees to that itself.
      return await session.handlingInterrupts(
        () => {},
        () => job.run(session, flags),
      );
    } finally {
      if (session.sent) {
        const { plan, entry: id } = session.sent;
        const isWhole = plan.changes.every(({ status }) => status === 'applied');
        this.changes.push({ ...job, id, isWhole, isSettled: undoes !== undefined });
      }
      await session.unlock();
      this.current = undefined;
    }
  }

  /** Returns the status to show, or nothing if the person left or the command failed. */
  private async runJob(
    job: Job,
    agents: Agent[],
    undoes?: ScreenWrite,
  ): Promise<string | undefined> {
    const { screen, connected } = this;
    const { marks, hiddenMarks } = screen.listing;
    const transcript = new PanelTranscript(connected.terminal, connected.secrets);
    const person = new ScreenPerson(screen, transcript, job.title);
    const session = connected.forCommand({ command: job.command }, transcript, person);
    if (hiddenMarks > 0 && !undoes) person.note(msg.marksLeftOut({ count: hiddenMarks }));
    person.wait(msg.reading);
    const done = this.perform(job, session, undoes);
    this.current = { session, person, done };
    const outcome = await done.catch((error) => {
      if (error instanceof CliError) return error;
      throw error;
    });

    if (session.sent && screen.display.exitCode === undefined) {
      const changed = session.sent.plan.changes.map(({ namespace }) => namespace);
      await Promise.race([this.refresher.refresh(changed), sleep(MOST_WAIT, 0, { ref: false })]);
    }
    if (!outcome) return undefined;
    if (outcome instanceof Declined) return this.status(common.cancelled, 'dim');
    if (outcome instanceof CliError) transcript.error(outcome);
    else if (session.sent) outcome.notes?.forEach(session.note);
    else await session.show(outcome);
    const { lines, notes } = person.take();
    const said = [...lines, ...notes];
    if (outcome instanceof CliError) return void (await read(screen, job.title, said));

    if (undoes && !this.flags.dryRun) undoes.isSettled = true;
    if (session.sent) for (const { uuid } of agents) marks.delete(uuid);
    else if (said.length === 1) return said[0];
    if (said.length > 0) await read(screen, job.title, said);
    return session.sent ? this.status(msg.done({ change: job.title }), 'green') : '';
  }
}
