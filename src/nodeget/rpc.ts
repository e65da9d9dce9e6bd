import pMap from 'p-map';
import { CliError } from '../errors';
import { halves, unique } from '../values/collections';
import { isObject, type Json, type JsonObject, parseJson, toJson } from '../values/json';
import { formatBytes } from '../values/text';
import type { Connection } from './endpoint';
import { brokenFault, type Fault, responseFault, tooLargeFault } from './faults';
import { CODE, isTransient, type Reply } from './replies';
import { type Response, Transport } from './transport';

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

function parseReplies(body: string): (Reply & { id: Json })[] {
  try {
    const isReply = (each: Json): boolean =>
      isObject(each) && 'id' in each && ('result' in each || (isObject(each.error) && 'message' in each.error));
    return [parseJson(body)].flat().filter(isReply) as unknown as (Reply & { id: Json })[];
  } catch {
    return [];
  }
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
  async send(calls: Call[], options: SendOptions = {}): Promise<{ outcomes: Outcome[]; failure?: CliError }> {
    const jobs = calls.map((call): Job => {
      const id = ++this.lastId;
      const text = toJson({ jsonrpc: '2.0', id, method: call.method, params: call.params });
      return { id, call, text, sent: false, mayHaveRun: false };
    });
    let failure: CliError | undefined;
    await pMap(
      pack(jobs, options.size ?? BATCH_CALLS),
      async (batch) => {
        if (failure || options.stop?.aborted) return;
        const error = await this.deliver(batch, options);
        failure ??= error;
        options.onProgress?.(batch.length);
      },
      { concurrency: options.lanes ?? LANES },
    );
    return { outcomes: jobs, failure };
  }

  /** One batch, with its retries, within one deadline. */
  private async deliver(batch: Job[], options: SendOptions): Promise<CliError | undefined> {
    const deadline = performance.now() + this.connection.timeout;
    let open = batch;
    for (let attempt = 0; ; attempt++) {
      const fault = await this.attempt(open, deadline, options.stop);
      open = open.filter(({ reply }) => reply === undefined || isTransient(reply));
      if (open.length === 0) return undefined;
      if (fault?.mayHaveRun) for (const job of open) job.mayHaveRun = true;
      if (fault && (!fault.remedy || (fault.mayHaveRun && options.once))) return fault.error;
      if (fault?.remedy === 'split') return this.deliverHalves(open, fault, options);

      const wait = Math.max(BACK_OFF[attempt] ?? Infinity, fault?.retryAfter ?? 0);
      if (performance.now() + wait >= deadline || options.stop?.aborted) return fault?.error;
      await new Promise((resume) => setTimeout(resume, wait));
    }
  }

  private async deliverHalves(jobs: Job[], { error }: Fault, options: SendOptions): Promise<CliError | undefined> {
    if (jobs.length === 1) {
      for (const job of jobs) job.reply = { error: { code: CODE.requestTooLarge, message: error.message } };
      return undefined;
    }
    for (const half of halves(jobs)) {
      const failure = await this.deliver(half, options);
      if (failure) return failure;
    }
    return undefined;
  }

  private async attempt(jobs: Job[], deadline: number, stop?: AbortSignal): Promise<Fault | undefined> {
    const { endpoint, timeout } = this.connection;
    const texts = jobs.map(({ text }) => text).join();
    const body = jobs.length === 1 ? texts : `[${texts}]`;
    const start = performance.now();
    const giveUp = new AbortController();
    const hung = (): CliError =>
      new CliError(
        'server',
        `Timed out: ${endpoint.url} did not answer within ${timeout < 1000 ? `${timeout} ms` : `${timeout / 1000} s`}.`,
        'Check the server and the network, or allow more time with --timeout, such as --timeout 2m.',
      );
    const timers = [setTimeout(() => giveUp.abort(hung()), Math.min(deadline - start, 2 ** 31 - 1))];
    const onStop = (): void => void timers.push(setTimeout(() => giveUp.abort(stop?.reason), GRACE));
    stop?.addEventListener('abort', onStop);
    for (const job of jobs) job.sent = true;
    const response = await this.transport.post(body, giveUp.signal);
    stop?.removeEventListener('abort', onStop);
    timers.forEach(clearTimeout);

    this.trace?.(
      `POST ${endpoint.url} ${unique(jobs.map(({ call }) => call.method)).join(', ')} (${jobs.length}, ${formatBytes(body.length)})` +
        ` → ${'status' in response ? `${response.status}, ${formatBytes(response.body.length)}` : 'no response'}` +
        `, ${Math.round(performance.now() - start)} ms`,
    );
    if ('status' in response) return this.accept(jobs, response);
    const fault = brokenFault(response, endpoint.url, this.transport.proxy);
    // A server that refuses a large request may hang up while it is still being sent.
    const refusedMidway = fault.remedy === 'retry' && jobs.length > 1 && body.length > BATCH_BYTES / 4;
    return refusedMidway ? { ...fault, remedy: 'split' } : fault;
  }

  private accept(jobs: Job[], response: Response): Fault | undefined {
    const { url } = this.connection.endpoint;
    const replies = new Map(parseReplies(response.body).map((reply) => [reply.id, reply]));
    if (replies.size === 0 || response.status === 413) return responseFault(response, url);
    for (const job of jobs) job.reply = replies.get(job.id);
    if (jobs.every(({ reply }) => reply)) return undefined;

    const whole = replies.get(null)?.error;
    if (whole?.code === CODE.requestTooLarge) return tooLargeFault(url, false);
    if (whole?.code === CODE.batchReplyTooLarge) return tooLargeFault(url, true);
    const what = whole ? `rejected the request: ${whole.message}` : 'left some calls unanswered';
    const error = new CliError('server', `${url} ${what}.`, 'Check that it is a NodeGet server, then try again.');
    return { error, mayHaveRun: true, remedy: whole ? undefined : 'retry' };
  }

  close(): Promise<void> {
    return this.transport.close();
  }
}
