import { setImmediate as nextTurn } from 'node:timers/promises';
import { cancelled, EXIT } from '../../core/errors';
import type { Surroundings } from '../../core/surroundings';
import { type Room, roomIn } from '../terminal/width';
import { AlternateScreen, type Frame } from './alternate-screen';
import { listenForKeys, type Press } from './keys';

export type Scene = (room: Room) => Frame;

/** The exit codes that a shell gives a program that these signals end. */
const ENDINGS = { SIGHUP: 129, SIGQUIT: 131, SIGTERM: 143 } as const;

/** Shows one scene at a time, and hands out keys in the order in which they were typed. */
export class Display {
  /** Set once Ctrl-C or a signal has told the screen to close. */
  exitCode?: number;
  /** Settles at that moment. */
  readonly ended: Promise<void>;
  /** When the last key came, by `uptime`. */
  lastKeyAt = 0;
  private readonly screen: AlternateScreen;
  private readonly waiting: Press[] = [];
  private scene?: Scene;
  private wake = (): void => {};
  private onEnd = (): void => {};
  private stops: (() => void)[] = [];

  constructor(private readonly surroundings: Surroundings) {
    this.screen = new AlternateScreen(surroundings);
    this.ended = new Promise((settle) => {
      this.onEnd = settle;
    });
  }

  get room(): Room {
    return roomIn(this.surroundings.stderr);
  }

  open(): void {
    const { stdin, stderr, onSignal, onExit } = this.surroundings;
    const drawAll = (): void => {
      this.screen.forget();
      this.redraw();
    };
    const hangUp = (): void => this.end(ENDINGS.SIGHUP);
    stderr.on('resize', drawAll);
    stdin.on('end', hangUp).on('error', hangUp);
    this.stops = [
      () => stderr.off('resize', drawAll),
      listenForKeys(stdin, (press) => this.receive(press)),
      onExit(() => this.screen.giveBack()),
      onSignal('SIGCONT', () => this.resume()),
      ...Object.entries(ENDINGS).map(([signal, code]) =>
        onSignal(signal as NodeJS.Signals, () => this.end(code)),
      ),
    ];
    this.screen.take();
  }

  close(): void {
    for (const stop of this.stops.splice(0)) stop();
    this.screen.giveBack();
    this.scene = undefined;
  }

  /** From now on, waiting for a key throws. */
  end(code: number = EXIT.cancelled): void {
    this.exitCode ??= code;
    this.onEnd();
    this.wake();
  }

  private resume(): void {
    this.screen.take();
    // The window may have been resized while another program had it.
    (this.surroundings.stderr as { _refreshSize?(): void })._refreshSize?.();
    this.redraw();
  }

  private receive(press: Press): void {
    this.lastKeyAt = this.surroundings.uptime();
    if (press.name === 'ctrl-c') this.end();
    else this.waiting.push(press);
    this.wake();
  }

  show(scene: Scene): void {
    this.scene = scene;
    this.redraw();
  }

  redraw(): void {
    if (this.scene) this.screen.draw(this.scene(this.room));
  }

  /** So that no key answers a question that was not yet shown when it was typed. */
  async dropTypedAhead(): Promise<void> {
    // Only the second turn of the event loop is sure to come after a read.
    await nextTurn();
    await nextTurn();
    this.waiting.length = 0;
  }

  /** Shows the scene, unless a key is waiting already, and gives the next key. */
  async nextKey(scene: Scene): Promise<Press> {
    while (this.exitCode === undefined) {
      const press = this.waiting.shift();
      if (!press) {
        this.show(scene);
        await new Promise<void>((settle) => {
          this.wake = settle;
        });
      } else if (press.name === 'ctrl-l') this.screen.forget();
      else if (press.name !== 'ctrl-z') return press;
      else {
        // This waits for its place among the keys, so the job never stops while it holds the lock.
        this.screen.giveBack();
        this.surroundings.suspend();
        this.resume();
      }
    }
    throw cancelled();
  }
}
