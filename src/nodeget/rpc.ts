import pMap from 'p-map';
import type { CliError } from '../errors';
import { halves, unique } from '../values/collections';
import { type JsonObject, toJson } from '../values/json';
import { formatBytes } from '../values/text';
import { type Connection, secretOf } from './endpoint';
import { type Fault, misshapenFault, responseFault, timedOut, unansweredFault } from './faults';
import type { Broken, Response } from './http/adapter';
import { Transport } from './http/transport';
import { brokenFault } from './network-faults';
import { type EndTurn, Pace, pause } from './pace';
import { CODE, isTransient, parseReplies, type Reply } from './replies';
import { isResultOf } from './shapes';

export interface Call {
  method: string;
  params: JsonObject;
  /** How many plain calls' work it is; 1 by default. */
  weight?: number;
}

export interface Outcome {
  /** Absent when the call was not sent, or its answer never came. */
  reply?: Reply;
  sent: boolean;
  /** An attempt went unanswered, so the call may have taken effect whatever a later reply says. */
  mayHaveRun: boolean;
}

export interface SendOptions {
  /** The most weight in one request. */
  size?: number;
  lanes?: number;
  /** Never send a call again once it may have run. */
  once?: boolean;
  /** Once aborted, nothing more is sent, and requests under way get a moment to finish. */
  stop?: AbortSignal;
  onProgress?: (calls: number) => void;
}

interface Job extends Outcome {
  id: number;
  call: Call;
  text: string;
}

/** One `send`. Its first failure ends it. */
interface Run extends SendOptions {
  failure?: CliError;
}

/** One batch on its way. */
interface Delivery {
  /** The calls that have no final reply yet. */
  open: Job[];
  deadline: number;
  /** Milliseconds spent on a server that was busy. */
  waited: number;
  endTurn?: EndTurn;
}

/** Measured on the real server: larger batches, or more at a time, gain nothing. */
export const BATCH_CALLS = 250;
export const LANES = 4;
/** Under nginx's default of 1 MiB. */
const BATCH_BYTES = 900_000;
const BACK_OFF = [150, 450, 1350];
const GRACE = 1500;
/** A proxy may refuse a request over its limit by hanging up. No limit is likely to be lower. */
const SMALL_BYTES = 8000;

function pack(jobs: Job[], size: number): Job[][] {
  const batches: Job[][] = [];
  let [weight, bytes] = [Infinity, 0];
  for (const job of jobs) {
    const length = Buffer.byteLength(job.text) + 1;
    if (weight >= size || bytes + length > BATCH_BYTES) {
      batches.push([]);
      [weight, bytes] = [0, 0];
    }
    batches.at(-1)?.push(job);
    weight += job.call.weight ?? 1;
    bytes += length;
  }
  return batches;
}

/**
 * JSON-RPC in batches: splits what is too large, retries what is safe to, and says of each call
 * what became of it.
 */
export class Rpc {
  private readonly transport: Transport;
  private readonly pace: Pace;
  private lastId = 0;

  constructor(
    private readonly connection: Connection,
    private readonly trace?: (line: string) => void,
  ) {
    this.transport = new Transport(connection);
    this.pace = new Pace(connection.surroundings);
  }

  /** Never throws. `failure` is the reason why some calls have no reply. */
  async send(
    calls: Call[],
    options: SendOptions = {},
  ): Promise<{ outcomes: Outcome[]; failure?: CliError }> {
    const jobs = calls.map((call): Job => {
      const id = ++this.lastId;
      const text = toJson({ jsonrpc: '2.0', id, method: call.method, params: call.params });
      return { id, call, text, sent: false, mayHaveRun: false };
    });
    const run: Run = { ...options };
    await pMap(
      pack(jobs, options.size ?? BATCH_CALLS),
      async (batch) => {
        if (run.failure) return;
        await this.deliver(batch, run, this.connection.timeout);
        options.onProgress?.(batch.length);
      },
      { concurrency: options.lanes ?? LANES },
    );
    return { outcomes: jobs, failure: run.failure };
  }

  /** One batch, in as many parts as it takes. Returns whether every call got its reply. */
  private async deliver(batch: Job[], run: Run, timeLeft: number): Promise<boolean> {
    const delivery: Delivery = { open: batch, deadline: this.now() + timeLeft, waited: 0 };
    const fault = await this.retry(delivery, run);
    const { open, deadline, waited, endTurn } = delivery;
    if (fault && fault.remedy !== 'split') run.failure ??= fault.error;
    endTurn?.(fault ? 0 : waited);
    if (fault?.remedy !== 'split') return !fault;

    if (open.length === 1) {
      const error = { code: CODE.requestTooLarge, message: fault.error.message };
      for (const job of open) job.reply = { error };
      return true;
    }
    // Only progress earns more time: the first half has what is left, and the second starts anew.
    const [first, second] = halves(open) as [Job[], Job[]];
    return (
      (await this.deliver(first, run, deadline - this.now())) &&
      this.deliver(second, run, this.connection.timeout)
    );
  }

  /** Sends the open calls until all have a reply, or a fault remains that waiting will not mend. */
  private async retry(delivery: Delivery, run: Run): Promise<Fault | undefined> {
    const { stop, once } = run;
    for (let attempt = 0, wait = 0; ; attempt++) {
      if (this.pace.isSlowed && !delivery.endTurn) {
        // Waiting for other batches is not this one's time.
        const asked = this.now();
        delivery.endTurn = await this.pace.takeTurn(stop);
        delivery.deadline += this.now() - asked;
        if (run.failure) return { error: run.failure, mayHaveRun: false };
      }
      await pause(wait, stop);
      if (stop?.aborted) return { error: stop.reason, mayHaveRun: false };

      const fault = await this.attempt(delivery.open, delivery.deadline, stop);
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

  private now(): number {
    return this.connection.surroundings.uptime();
  }

  private async attempt(
    jobs: Job[],
    deadline: number,
    stop?: AbortSignal,
  ): Promise<Fault | undefined> {
    const { url } = this.connection.endpoint;
    const texts = jobs.map(({ text }) => text).join();
    const body = jobs.length === 1 ? texts : `[${texts}]`;
    const bytes = Buffer.byteLength(body);
    const start = this.now();
    this.pace.noteRequest();
    for (const job of jobs) [job.sent, job.reply] = [true, undefined];
    const response = await this.post(body, deadline - start, stop);

    if (this.trace) {
      const methods = unique(jobs.map(({ call }) => call.method)).join(', ');
      const answer =
        'status' in response
          ? `${response.status}, ${formatBytes(response.body.length)}`
          : 'no response';
      const size = `${jobs.length}, ${formatBytes(bytes)}`;
      this.trace(
        `POST ${url} ${methods} (${size}) → ${answer}, ${Math.round(this.now() - start)} ms`,
      );
    }
    if ('status' in response) return this.accept(jobs, response);
    const isLarge = bytes > SMALL_BYTES;
    const fault = brokenFault(response, url, this.transport.proxy, isLarge);
    return fault.remedy === 'retry' && isLarge && jobs.length > 1
      ? { ...fault, remedy: 'split' }
      : fault;
  }

  private async post(
    body: string,
    timeLeft: number,
    stop?: AbortSignal,
  ): Promise<Response | Broken> {
    const giveUp = new AbortController();
    const timers = [
      setTimeout(() => giveUp.abort(timedOut(this.connection)), Math.min(timeLeft, 2 ** 31 - 1)),
    ];
    const onStop = (): void =>
      void timers.push(setTimeout(() => giveUp.abort(stop?.reason), GRACE));
    stop?.addEventListener('abort', onStop);
    const response = await this.transport.post(body, giveUp.signal);
    stop?.removeEventListener('abort', onStop);
    timers.forEach(clearTimeout);
    return response;
  }

  private accept(jobs: Job[], response: Response): Fault | undefined {
    const { url } = this.connection.endpoint;
    // NodeGet answers every call with 200. Under another status, JSON-RPC is a gateway's word.
    const replies = parseReplies(
      response.status === 200 ? response.body : '[]',
      secretOf(this.connection.token),
    );
    if (replies.size === 0) return responseFault(response, url, this.connection.surroundings.now());
    let misshapen: string | undefined;
    for (const job of jobs) {
      const reply = replies.get(job.id);
      if (reply && !reply.error && !isResultOf(job.call.method, reply.result))
        misshapen = job.call.method;
      else job.reply = reply;
    }
    if (misshapen) return misshapenFault(url, misshapen);
    return jobs.every(({ reply }) => reply)
      ? undefined
      : unansweredFault(url, replies.get(null)?.error);
  }

  close(): Promise<void> {
    return this.transport.close();
  }
}
