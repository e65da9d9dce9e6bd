import type { Secrets } from '../core/conventions/secrets';
import { EXIT } from '../core/errors';
import type { Message } from '../core/language';
import type { Person, Progress } from '../core/person';
import type { Surroundings } from '../core/surroundings';
import { withOptions } from '../core/values/shell';
import type { Part, View } from '../core/view';
import type { Plan } from '../plan/model';
import type { Client } from '../server/client';
import type { Item } from '../server/reads';
import type { Snapshot } from '../server/snapshot';
import type { ConnectionOptions } from '../state/local/connection';
import type { Lock } from '../state/local/lock';
import type { Output } from '../ui/output/output';
import { personAt } from '../ui/output/person';
import { render } from '../ui/output/render';
import type { Terminal } from '../ui/terminal/keyboard';
import type { TerminalUser } from '../ui/terminal/terminal-user';

/** What the command line says beside a command's own input. */
export interface Invocation {
  options: ConnectionOptions & { verbose?: boolean };
  /** The command as the history records it: without any value. */
  command: string;
  /**
   * The command can write, and this is no dry run. Otherwise nothing that changes the server is
   * sent.
   */
  writes: boolean;
}

/**
 * What a handler works with: the server, the write lock and the person. stdout is the renderer's alone.
 */
export class Session implements TerminalUser {
  readonly surroundings: Surroundings;
  readonly secrets: Secrets;
  /** When the newest snapshot could first have been read. */
  readAt = 0;
  private connected?: Promise<Client>;
  private onInterrupt?: () => void;
  /** The write lock, from the moment it is asked for. `held` is set once it has been taken. */
  private locking?: { key?: Item; taken: Promise<Lock>; held?: Lock };
  /** Notes on the last plan that need another read, which goes out beside the write. */
  pendingNotes?: Promise<Message[]>;
  /** The last plan that may have changed the server, and its entry in the history. */
  sent?: { plan: Plan; entry?: string };

  constructor(
    private readonly output: Output,
    readonly invocation: Invocation,
    private readonly person: Person = personAt(output),
  ) {
    this.surroundings = output.surroundings;
    this.secrets = output.secrets;
  }

  client(): Promise<Client> {
    this.connected ??= import('./connect').then(({ connect }) => connect(this, this.output));
    return this.connected;
  }

  /** Another command of this run, as a screen carries out many. It shares this one's connection. */
  forCommand(invocation: Partial<Invocation>, output: Output, person?: Person): Session {
    const session = new Session(output, { ...this.invocation, ...invocation }, person);
    session.connected = this.connected;
    return session;
  }

  /** A command for stdout, so that it reaches the same server as this run. Messages need no such care. */
  forThisServer = (command: string): string => withOptions(command, this.output.serverOptions);

  get isConnected(): boolean {
    return this.connected !== undefined;
  }

  /**
   * A fresh, empty view of the server. A command that writes takes the write lock first: on the
   * whole store, or on the one key that its write depends on.
   */
  async snapshot(key?: Item): Promise<Snapshot> {
    return this.invocation.writes ? this.lockedSnapshot(key) : this.unlockedSnapshot();
  }

  async lockedSnapshot(key?: Item): Promise<Snapshot> {
    const [{ Snapshot }, client] = await Promise.all([import('../server/snapshot'), this.client()]);
    if (this.locking?.key && this.locking.key !== key) await this.unlock();
    this.locking ??= { key, taken: this.takeLock(client, key) };
    const { locking } = this;
    locking.held = await locking.taken;
    this.readAt = this.surroundings.now();
    return new Snapshot(client, locking.held.id);
  }

  /** A plan that is made from this snapshot is checked again, under the lock, before it is sent. */
  async unlockedSnapshot(): Promise<Snapshot> {
    const [{ Snapshot }, client] = await Promise.all([import('../server/snapshot'), this.client()]);
    return new Snapshot(client);
  }

  private async takeLock({ connection }: Client, key?: Item): Promise<Lock> {
    const { takeWriteLock } = await import('../state/local/write-lock');
    const onLongWait = async (): Promise<void> =>
      this.tell((await import('../plan/messages')).msg.waitingForLock);
    return takeWriteLock(this.surroundings, { key, inSandbox: connection.inSandbox, onLongWait });
  }

  async unlock(): Promise<void> {
    const { locking } = this;
    this.locking = undefined;
    (await locking?.taken)?.release();
  }

  /** Whether another run has taken the lock away from this one. */
  get hasLostLock(): boolean {
    return this.locking?.held?.isHeld() === false;
  }

  /** Whether this hold of the lock has lasted until now. A lock that was lost is given up. */
  async stillHolds(lockId: string | undefined): Promise<boolean> {
    if (this.hasLostLock) await this.unlock();
    return lockId !== undefined && lockId === this.locking?.held?.id;
  }

  async takePendingNotes(): Promise<Message[]> {
    const { pendingNotes } = this;
    this.pendingNotes = undefined;
    return (await pendingNotes) ?? [];
  }

  get isInteractive(): boolean {
    return this.person.isInteractive;
  }

  /** stdout will get a view's `piped` form, so what only the others show need not be read. */
  get showsRows(): boolean {
    return !this.output.wantsJson && this.output.kind !== 'terminal';
  }

  get terminal(): Terminal {
    return {
      surroundings: this.surroundings,
      paint: this.output.errorPaint,
      words: this.output.words,
    };
  }

  async waitFor<T>(work: () => Promise<T>): Promise<T> {
    await this.unlock();
    return work();
  }

  confirm(question: Message, byDefault = false): Promise<boolean> {
    return this.waitFor(() => this.person.confirm(question, byDefault));
  }

  /** On stderr, labelled "note:". */
  readonly note = (sentence: Message): void => this.person.note(sentence);

  /** On stderr, in every form of output. */
  say(sentence: Message): void {
    this.tell(sentence, true);
  }

  /** On stderr, for people: `--json` leaves it out, unless it is essential, as before a question. */
  tell(what: Message, isEssential?: boolean): void;
  tell(what: Part[], isEssential?: boolean): Promise<void>;
  tell(what: Message | Part[], isEssential = false): Promise<void> {
    return this.person.tell(Array.isArray(what) ? what : [{ say: what }], isEssential);
  }

  /** Shows a view before the command ends: one of a stream, or the report before an error. */
  show(view: View): Promise<void> {
    return render(this.output, view);
  }

  /** Shows a view that must not be lost, such as a new secret. Returns whether stdout took it all. */
  async handOver(view: View): Promise<boolean> {
    await this.show(view);
    return !this.output.closed.aborted;
  }

  /** Aborted when the reader of stdout has gone. */
  get outputClosed(): AbortSignal {
    return this.output.closed;
  }

  /** From now on the exit code must tell of the change, even if its report cannot be written. */
  markChanged(plan: Plan, entry?: string): void {
    this.sent = { plan, entry };
    this.output.followsChanges = true;
  }

  /** Runs work under a line on a terminal's stderr that appears only if it turns out to be long. */
  async progress<T>(
    label: Message,
    work: (progress: Progress) => Promise<T>,
    total?: number,
  ): Promise<T> {
    const progress = this.person.startProgress?.(label, total) ?? { advance() {}, finish() {} };
    try {
      return await work(progress);
    } finally {
      progress.finish();
    }
  }

  /** Ctrl-C ends the program at once, unless work that must be wound down has taken it over. */
  interrupt(): void {
    if (this.onInterrupt) this.onInterrupt();
    else this.surroundings.exit(EXIT.cancelled);
  }

  async handlingInterrupts<T>(onInterrupt: () => void, work: () => Promise<T>): Promise<T> {
    const outer = this.onInterrupt;
    this.onInterrupt = onInterrupt;
    try {
      return await work();
    } finally {
      this.onInterrupt = outer;
    }
  }

  async close(): Promise<void> {
    await this.unlock();
    await (await this.connected?.catch(() => undefined))?.close();
  }
}
