import pMap from 'p-map';
import { SECOND } from '../core/conventions/durations';
import type { CliError } from '../core/errors';
import { halves } from '../core/values/collections';
import { toJson } from '../core/values/json';
import { type Call, type Job, type Outcome, pack } from './batches';
import { CODE } from './codes';
import type { Connection } from './endpoint';
import { Exchange } from './exchange';
import type { Fault } from './faults';
import { type LeaveQueue, Pace, pause } from './pace';
import { isTransient } from './replies';

export type { Call, Outcome } from './batches';

export interface SendOptions {
  /** The most weight in one request. */
  size?: number;
  lanes?: number;
  /** Never send a call again once it may have run. */
  once?: boolean;
  /** The calls may take seconds each. They go in one lane, in batches that are sized by time. */
  isSlow?: boolean;
  /** Milliseconds for one request, in place of the connection's. */
  timeout?: number;
  /** Once aborted, nothing more is sent, and requests under way get a moment to finish. */
  stop?: AbortSignal;
  /** Asked before each request, retries included. An error stops the sending. */
  whyNotSend?: () => CliError | undefined;
  onProgress?: (calls: number) => void;
  /** Asked before calls that may have run are sent again. It gets their places, and gives those still due. */
  stillDue?: (places: number[]) => Promise<number[]>;
}

/** One `send`. Its first failure ends it. */
interface Run extends SendOptions {
  timeout: number;
  failure?: CliError;
  /** The ID of its first call; the others follow on. */
  firstId: number;
}

/** One batch on its way. */
interface Delivery {
  /** The calls that have no final reply yet. */
  open: Job[];
  deadline: number;
  /** Milliseconds spent on a server that was busy. */
  waited: number;
  leaveQueue?: LeaveQueue;
}

/** Measured on the real server: larger batches, or more at a time, gain nothing. */
export const BATCH_CALLS = 250;
export const LANES = 4;
/** As many deletes as there are tables. */
const FIRST_SLOW_BATCH = 6;
/** A slow batch aims at this share of the time-out, since some calls take far longer than others. */
const SHARE_OF_TIMEOUT = 0.1;
const BACK_OFF = [150, 450, 1350];

/**
 * JSON-RPC in batches: splits what is too large, retries what is safe to, and says of each call
 * what became of it.
 */
export class Rpc {
  private readonly exchange: Exchange;
  private readonly pace: Pace;
  private lastId = 0;

  constructor(
    private readonly connection: Connection,
    trace?: (line: string) => void,
  ) {
    this.exchange = new Exchange(connection, trace);
    this.pace = new Pace(connection.surroundings);
  }

  /** Never throws. `failure` is the reason why some calls have no reply. */
  async send(
    calls: Call[],
    options: SendOptions = {},
  ): Promise<{ outcomes: Outcome[]; failure?: CliError }> {
    const timeout = options.timeout ?? this.connection.timeout;
    const run: Run = { ...options, timeout, firstId: this.lastId + 1 };
    const jobs = calls.map((call): Job => {
      const id = ++this.lastId;
      const method = call.sentAs ?? call.method;
      const text = toJson({ jsonrpc: '2.0', id, method, params: call.params });
      return { id, call, text, sent: false, mayHaveRun: false };
    });

    await pMap(
      run.isSlow ? this.sizedByTime(jobs, timeout) : pack(jobs, options.size ?? BATCH_CALLS),
      async (batch) => {
        if (run.failure) return;
        await this.deliver(batch, run, timeout);
        options.onProgress?.(batch.length);
      },
      { concurrency: run.isSlow ? 1 : (options.lanes ?? LANES) },
    );
    return { outcomes: jobs, failure: run.failure };
  }

  /**
   * The server answers a batch only when it has done all of it. So each batch is sized by how long
   * the one before took, which keeps it within the time-out, and within that of any proxy.
   */
  private *sizedByTime(jobs: Job[], timeout: number): Generator<Job[]> {
    const aim = Math.min(timeout, 30 * SECOND) * SHARE_OF_TIMEOUT;
    for (let start = 0, size = FIRST_SLOW_BATCH; start < jobs.length; ) {
      const began = this.now();
      yield jobs.slice(start, start + size);
      start += size;
      size = Math.min(Math.ceil((size * aim) / Math.max(1, this.now() - began)), BATCH_CALLS);
    }
  }

  /** One batch, in as many parts as it takes. Returns whether every call got its reply. */
  private async deliver(batch: Job[], run: Run, timeLeft: number): Promise<boolean> {
    const delivery: Delivery = { open: batch, deadline: this.now() + timeLeft, waited: 0 };
    const fault = await this.retry(delivery, run);
    const { open, deadline, waited, leaveQueue } = delivery;
    if (fault && fault.remedy !== 'split') run.failure ??= fault.error;
    leaveQueue?.(fault ? 0 : waited);
    if (fault?.remedy !== 'split') return !fault;

    if (open.length === 1) {
      const error = { code: CODE.requestTooLarge, message: '', text: fault.error.text };
      for (const job of open) job.reply = { error };
      return true;
    }
    // Only progress earns more time: the first half has what is left, and the second starts anew.
    const [first, second] = halves(open) as [Job[], Job[]];
    return (
      (await this.deliver(first, run, deadline - this.now())) &&
      this.deliver(second, run, run.timeout)
    );
  }

  /** Sends the open calls until all have a reply, or a fault remains that waiting will not mend. */
  private async retry(delivery: Delivery, run: Run): Promise<Fault | undefined> {
    const { stop, once } = run;
    for (let attempt = 0, wait = 0; ; attempt++) {
      if (run.stillDue && delivery.open.some(({ mayHaveRun }) => mayHaveRun)) {
        await pause(wait, stop);
        wait = 0;
        if (!stop?.aborted) await this.dropSettled(delivery, run);
        if (delivery.open.length === 0) return undefined;
      }
      if (this.pace.isSlowed && !delivery.leaveQueue) {
        // Waiting for other batches is not this one's time.
        const asked = this.now();
        delivery.leaveQueue = await this.pace.waitInQueue(stop);
        delivery.deadline += this.now() - asked;
        if (run.failure) return { error: run.failure, mayHaveRun: false };
      }
      await pause(wait, stop);
      const error = stop?.aborted ? stop.reason : run.whyNotSend?.();
      if (error) return { error, mayHaveRun: false };

      this.pace.noteRequest();
      const fault = await this.exchange.attempt(delivery.open, delivery.deadline, stop);
      const open = delivery.open.filter(
        ({ call, reply }) => reply === undefined || isTransient(call.method, reply),
      );
      delivery.open = open;
      if (fault?.mayHaveRun) for (const job of open) job.mayHaveRun ||= job.reply === undefined;
      if (open.length === 0) return undefined;
      if (fault?.mayHaveRun && once) return { ...fault, remedy: undefined };
      if (fault && fault.remedy !== 'retry') return fault;

      wait = Math.max(BACK_OFF[attempt] ?? Infinity, fault?.retryAfter ?? 0);
      if (this.now() + wait >= delivery.deadline || stop?.aborted) return fault;
      if (fault?.isBusy) {
        this.pace.isSlowed = true;
        delivery.waited += wait;
      }
    }
  }

  private async dropSettled(delivery: Delivery, { stillDue, firstId }: Run): Promise<void> {
    // The answer takes a request of its own, which must not wait behind this batch.
    delivery.leaveQueue?.(0);
    delivery.leaveQueue = undefined;
    const doubtful = delivery.open.filter(({ mayHaveRun }) => mayHaveRun);
    const due = new Set(await stillDue?.(doubtful.map(({ id }) => id - firstId)));
    delivery.open = delivery.open.filter(
      ({ id, mayHaveRun }) => !mayHaveRun || due.has(id - firstId),
    );
  }

  private now(): number {
    return this.connection.surroundings.uptime();
  }

  get clockOffset(): number {
    return this.exchange.clockOffset;
  }

  close(): Promise<void> {
    return this.exchange.close();
  }
}
