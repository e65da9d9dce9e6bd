import type { Secrets } from '../core/conventions/secrets';
import { EXIT } from '../core/errors';
import type { Surroundings } from '../core/surroundings';
import type { Part, View } from '../core/view';
import type { Client } from '../server/client';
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
  private turn?: Promise<Lock | undefined>;
  /** The snapshots made since a person was last waited for. */
  private recent = new WeakSet<Snapshot>();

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

  /** A fresh, empty view of the server. A command that writes waits for its turn first. */
  async snapshot(): Promise<Snapshot> {
    const snapshot = await this.glance();
    if (this.invocation.writes) await this.takeTurn();
    this.readAt = this.surroundings.now();
    return snapshot;
  }

  /** The same without waiting, for what does not depend on what it reads. */
  async glance(): Promise<Snapshot> {
    const [{ Snapshot }, client] = await Promise.all([import('../server/snapshot'), this.client()]);
    const snapshot = new Snapshot(client);
    this.recent.add(snapshot);
    this.readAt = this.surroundings.now();
    return snapshot;
  }

  async takeTurn(): Promise<void> {
    const onLongWait = (): void =>
      this.tell('Waiting for another run of ngkv to finish its write.');
    this.turn ??= import('../state/local/turn').then(({ takeTurn }) =>
      takeTurn(this.surroundings, onLongWait),
    );
    await this.turn;
  }

  async endTurn(): Promise<void> {
    const turn = this.turn;
    this.turn = undefined;
    (await turn)?.release();
  }

  /**
   * Whether others have had time to write since the snapshot was made. If so, the turn is given up.
   */
  async isStale(snapshot: Snapshot): Promise<boolean> {
    if (this.recent.has(snapshot) && ((await this.turn)?.isHeld() ?? true)) return false;
    await this.endTurn();
    return true;
  }

  get isInteractive(): boolean {
    return Boolean(this.surroundings.stdin.isTTY && this.surroundings.stderr.isTTY);
  }

  /** stdout will get a view's `piped` form, so what only the others show need not be read. */
  get showsRows(): boolean {
    return !this.output.wantsJson && this.output.kind !== 'terminal';
  }

  get screen(): Screen {
    return { surroundings: this.surroundings, paint: this.output.errorPaint };
  }

  async waitFor<T>(work: () => Promise<T>): Promise<T> {
    await this.endTurn();
    this.recent = new WeakSet();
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
    await this.endTurn();
    await (await this.connected?.catch(() => undefined))?.close();
  }
}
