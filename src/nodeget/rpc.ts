import pMap from 'p-map';
import type { CliError } from '../errors';
import { halves, unique } from '../values/collections';
import { type JsonObject, toJson } from '../values/json';
import { formatBytes } from '../values/text';
import { type Connection, secretOf } from './endpoint';
import {
  brokenFault,
  type Fault,
  misshapenFault,
  responseFault,
  timedOut,
  unansweredFault,
} from './faults';
import { CODE, isTransient, parseReplies, type Reply } from './replies';
import { isResultOf } from './shapes';
import { type Broken, type Response, Transport } from './transport';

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

/** Measured on the real server: larger batches, or more at a time, gain nothing. */
export const BATCH_CALLS = 250;
export const LANES = 4;
/** Under nginx's default of 1 MiB. */
const BATCH_BYTES = 900_000;
const BACK_OFF = [150, 450, 1350];
const GRACE = 1500;
/** A proxy may refuse a request over its limit by hanging up. No limit is likely to be below this. */
const SMALL_BYTES = 8000;

/** Milliseconds on a steady clock. Loading `performance` would take one of them. */
function now(): number {
  return process.uptime() * 1000;
}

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

/** Ends early when `stop` is aborted. */
function pause(milliseconds: number, stop?: AbortSignal): Promise<void> {
  return new Promise((resume) => {
    const end = (): void => {
      clearTimeout(timer);
      stop?.removeEventListener('abort', end);
      resume();
    };
    const timer = setTimeout(end, milliseconds);
    stop?.addEventListener('abort', end);
  });
}

/** JSON-RPC in batches: splits what is too large, retries what is safe to, and says of each call what became of it. */
export class Rpc {
  private readonly transport: Transport;
  private lastId = 0;

  constructor(
    private readonly connection: Connection,
    private readonly trace?: (line: string) => void,
  ) {
    this.transport = new Transport(connection);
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
    let failure: CliError | undefined;
    await pMap(
      pack(jobs, options.size ?? BATCH_CALLS),
      async (batch) => {
        if (failure) return;
        const error = await this.deliver(batch, options);
        failure ??= error;
        options.onProgress?.(batch.length);
      },
      { concurrency: options.lanes ?? LANES },
    );
    return { outcomes: jobs, failure };
  }

  /** One batch, with its retries, within one deadline. */
  private async deliver(
    batch: Job[],
    options: SendOptions,
    deadline = now() + this.connection.timeout,
  ): Promise<CliError | undefined> {
    const { stop, once } = options;
    let open = batch;
    for (let attempt = 0; !stop?.aborted; attempt++) {
      const fault = await this.attempt(open, deadline, stop);
      if (fault?.mayHaveRun) for (const job of open) job.mayHaveRun ||= job.reply === undefined;
      open = open.filter(
        ({ call, reply }) => reply === undefined || isTransient(call.method, reply),
      );
      if (open.length === 0) return undefined;
      if (fault && (!fault.remedy || (fault.mayHaveRun && once))) return fault.error;
      if (fault?.remedy === 'split') return this.deliverHalves(open, fault, options, deadline);

      const wait = Math.max(BACK_OFF[attempt] ?? Infinity, fault?.retryAfter ?? 0);
      if (now() + wait >= deadline || stop?.aborted) return fault?.error;
      await pause(wait, stop);
    }
    return stop.reason;
  }

  /** Only progress earns more time: the first half has what is left of the deadline, and the second a new one. */
  private async deliverHalves(
    jobs: Job[],
    { error }: Fault,
    options: SendOptions,
    deadline: number,
  ): Promise<CliError | undefined> {
    if (jobs.length === 1) {
      for (const job of jobs)
        job.reply = { error: { code: CODE.requestTooLarge, message: error.message } };
      return undefined;
    }
    const [first, second] = halves(jobs) as [Job[], Job[]];
    return (await this.deliver(first, options, deadline)) ?? this.deliver(second, options);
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
    const start = now();
    for (const job of jobs) [job.sent, job.reply] = [true, undefined];
    const response = await this.post(body, deadline - start, stop);

    this.trace?.(
      `POST ${url} ${unique(jobs.map(({ call }) => call.method)).join(', ')} (${jobs.length}, ${formatBytes(bytes)})` +
        ` → ${'status' in response ? `${response.status}, ${formatBytes(response.body.length)}` : 'no response'}` +
        `, ${Math.round(now() - start)} ms`,
    );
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
    // NodeGet answers every call with 200. Under another status, even JSON-RPC is a gateway's own word.
    const replies = parseReplies(
      response.status === 200 ? response.body : '[]',
      secretOf(this.connection.token),
    );
    if (replies.size === 0) return responseFault(response, url);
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
