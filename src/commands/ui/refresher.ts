import { CliError } from '../../core/errors';
import type { FleetScreen } from '../../ui/screen/screen';
import type { LiveFleet } from './live-fleet';
import { msg } from './messages';

const TICK = 1000;
/** A list that is older than this says so, even while the server's answer may still come. */
const FRESH_FOR = 12_000;
/** A refresh of a large fleet would delay a key, so it waits for a pause in typing, but not long. */
const [PAUSE, MOST_DELAY] = [300, 2000];

/** Keeps the screen's list up to date, one refresh at a time. */
export class Refresher {
  /** Rejects if a refresh runs into a bug. */
  readonly crashed: Promise<never>;
  private crash = (_: unknown): void => {};
  private timer?: NodeJS.Timeout;
  private queue: Promise<void> = Promise.resolve();
  private running = 0;
  private startedAt = 0;

  constructor(
    private readonly screen: FleetScreen,
    private readonly live: LiveFleet,
  ) {
    this.crashed = new Promise((_, fail) => {
      this.crash = fail;
    });
  }

  get isBusy(): boolean {
    return this.running > 0;
  }

  start(): void {
    this.timer = setInterval(() => this.tick(), TICK);
    this.enqueue(async () => void (await this.live.compare()));
  }

  stop(): void {
    clearInterval(this.timer);
  }

  /** Reads these agents and those on the screen again, after any refresh that is under way. */
  refresh(uuids: string[] = []): Promise<void> {
    const { screen } = this;
    return this.enqueue(async () => {
      const onScreen = screen.listing.onScreen.map(({ uuid }) => uuid);
      screen.update(await this.live.refresh([...uuids, ...onScreen]));
      screen.trouble = undefined;
      screen.isOverdue = false;
    });
  }

  private enqueue(work: () => Promise<void>): Promise<void> {
    const { screen } = this;
    this.running++;
    this.startedAt = screen.surroundings.uptime();
    this.queue = this.queue
      .then(work)
      .catch((error) => {
        if (!(error instanceof CliError)) throw error;
        screen.trouble = { text: msg.retrying({ error: error.text }), colour: 'red' };
      })
      .then(() => screen.display.redraw())
      .catch(this.crash)
      .finally(() => this.running--);
    return this.queue;
  }

  private tick(): void {
    const { screen, live } = this;
    const { uptime, now } = screen.surroundings;
    const late = uptime() - this.startedAt - live.interval + TICK / 2;
    const isTyping = uptime() - screen.display.lastKeyAt < PAUSE && late < MOST_DELAY;
    if (!this.isBusy && late >= 0 && !isTyping) this.refresh();
    screen.isOverdue = now() - live.selected.fleet.now > FRESH_FOR;
    if (screen.isOverdue || screen.trouble) screen.display.redraw();
  }
}
