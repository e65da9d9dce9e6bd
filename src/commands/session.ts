import type { Secrets } from '../core/conventions/secrets';
import { EXIT } from '../core/errors';
import type { Surroundings } from '../core/surroundings';
import type { Part, View } from '../core/view';
import type { Client } from '../server/client';
import type { Item } from '../server/reads';
import type { Snapshot } from '../server/snapshot';
import type { ConnectionOptions } from '../state/local/connection';
import type { Lock } from '../state/local/lock';
import type { Output } from '../ui/output/output';
import { type Progress, startProgress } from '../ui/output/progress';
import { render, renderAside } from '../ui/output/render';
import type { Screen } from '../ui/terminal/keyboard';
import type { Person } from '../ui/terminal/person';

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
 * What a handler works with: the server, the person, and stderr. stdout is the renderer's alone.
 */
export class Session implements Person {
  readonly surroundings: Surroundings;
  readonly secrets: Secrets;
  /** When the newest snapshot could first have been read. */
  readAt = 0;
  private connected?: Promise<Client>;
  private onInterrupt?: () => void;
  /** The write lock, from the moment it is asked for. `held` is set once it has been taken. */
  private locking?: { key?: Item; taken: Promise<Lock>; held?: Lock };
  /** The lock under which each snapshot was read. */
  private readonly readUnder = new WeakMap<Snapshot, Lock>();

  constructor(
    private readonly output: Output,
    readonly invocation: Invocation,
  ) {
    this.surroundings = output.surroundings;
    this.secrets = output.secrets;
  }

  client(): Promise<Client> {
    this.connected ??= import('./connect').then(({ connect }) => connect(this));
    return this.connected;
  }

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
    const snapshot = await this.unlockedSnapshot();
    if (this.locking?.key && this.locking.key !== key) await this.unlock();
    this.locking ??= { key, taken: this.takeLock(snapshot.client, key) };
    const { locking } = this;
    locking.held = await locking.taken;
    this.readUnder.set(snapshot, locking.held);
    this.readAt = this.surroundings.now();
    return snapshot;
  }

  /** A plan that is made from this snapshot is checked again, under the lock, before it is sent. */
  async unlockedSnapshot(): Promise<Snapshot> {
    const [{ Snapshot }, client] = await Promise.all([import('../server/snapshot'), this.client()]);
    return new Snapshot(client);
  }

  private async takeLock({ connection }: Client, key?: Item): Promise<Lock> {
    const { takeWriteLock } = await import('../state/local/write-lock');
    const onLongWait = (): void =>
      this.tell('Waiting for another run of ngkv to finish its write.');
    return takeWriteLock(this.surroundings, { key, inSandbox: connection.direct, onLongWait });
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

  /** Whether another run may have written since the snapshot was made. A lost lock is given up. */
  async isStale(snapshot: Snapshot): Promise<boolean> {
    if (this.hasLostLock) await this.unlock();
    return !this.locking || this.readUnder.get(snapshot) !== this.locking.held;
  }

  get isInteractive(): boolean {
    return Boolean(this.output.errorColumns !== undefined && this.surroundings.stdin.isTTY);
  }

  /** stdout will get a view's `piped` form, so what only the others show need not be read. */
  get showsRows(): boolean {
    return !this.output.wantsJson && this.output.kind !== 'terminal';
  }

  get screen(): Screen {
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

  confirm(question: string, byDefault = false): Promise<boolean> {
    const shown = this.secrets.mask(question);
    return this.waitFor(async () =>
      (await import('../ui/terminal/prompts')).confirm(this.surroundings, shown, byDefault),
    );
  }

  /** On stderr, labelled "note:". */
  readonly note = (sentence: string): void => this.output.note(sentence);

  /** On stderr, in every form of output. */
  say(sentence: string): void {
    this.output.say(sentence);
  }

  /** On stderr, for people: `--json` leaves it out, unless it leads up to a question. */
  tell(what: string): void;
  tell(what: Part[], isAsking?: boolean): Promise<void>;
  tell(what: string | Part[], isAsking = false): Promise<void> | void {
    if (this.output.wantsJson && !isAsking) return;
    return typeof what === 'string' ? this.say(what) : renderAside(this.output, what);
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
  markChanged(): void {
    this.output.followsChanges = true;
  }

  /** Runs work under a line on a terminal's stderr that appears only if it turns out to be long. */
  async progress<T>(
    label: string,
    work: (progress: Progress) => Promise<T>,
    total?: number,
  ): Promise<T> {
    const progress = startProgress(this.output, label, total);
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
