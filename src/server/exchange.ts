import { LONGEST_TIMER } from '../core/conventions/durations';
import { ownSecret } from '../core/conventions/secrets';
import { unique } from '../core/values/collections';
import { formatBytes } from '../core/values/text';
import type { Job } from './batches';
import type { Connection } from './endpoint';
import type { Fault } from './faults';
import { type Broken, type Response, TimedOut } from './http/adapter';
import { Transport } from './http/transport';
import { isResultOf } from './methods';
import { parseReplies } from './replies';

/** Milliseconds that a request under way gets after a stop. */
const GRACE = 1500;
/** A proxy may refuse a request over its limit by hanging up. No limit is likely to be lower. */
const SMALL_BYTES = 8000;

/** A request that succeeds does not load the code and the words for those that fail. */
const faults = () => import('./faults');

/** One request and its response: it sends a batch once, and says what went wrong, if anything. */
export class Exchange {
  private readonly transport: Transport;
  /** How many milliseconds the server's clock is ahead of this machine's, by its latest answer. */
  clockOffset = 0;

  constructor(
    private readonly connection: Connection,
    private readonly trace?: (line: string) => void,
  ) {
    this.transport = new Transport(connection);
  }

  /** Gives each job the reply that came for it. `deadline` is on the surroundings' uptime. */
  async attempt(jobs: Job[], deadline: number, stop?: AbortSignal): Promise<Fault | undefined> {
    const { url } = this.connection.endpoint;
    const texts = jobs.map(({ text }) => text).join();
    const body = jobs.length === 1 ? texts : `[${texts}]`;
    const bytes = Buffer.byteLength(body);
    const { uptime } = this.connection.surroundings;
    const start = uptime();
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
        `POST ${url} ${methods} (${size}) → ${answer}, ${Math.round(uptime() - start)} ms`,
      );
    }
    if ('status' in response) return this.accept(jobs, response);
    const isLarge = bytes > SMALL_BYTES;
    const { brokenFault } = await import('./network-faults');
    const fault = brokenFault(response, this.connection, this.transport.proxy, isLarge);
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
      setTimeout(() => giveUp.abort(new TimedOut()), Math.min(timeLeft, LONGEST_TIMER)),
    ];
    const onStop = (): void =>
      void timers.push(setTimeout(() => giveUp.abort(stop?.reason), GRACE));
    stop?.addEventListener('abort', onStop);
    const response = await this.transport.post(body, giveUp.signal);
    stop?.removeEventListener('abort', onStop);
    timers.forEach(clearTimeout);
    return response;
  }

  private async accept(jobs: Job[], response: Response): Promise<Fault | undefined> {
    const { url } = this.connection.endpoint;
    // NodeGet answers every call with 200. Under another status, JSON-RPC is a gateway's word.
    const replies = parseReplies(
      response.status === 200 ? response.body : '[]',
      ownSecret(this.connection.token).text,
    );
    if (replies.size === 0)
      return (await faults()).responseFault(response, url, this.connection.surroundings.now());
    this.readClock(response);
    let misshapen: string | undefined;
    for (const job of jobs) {
      const reply = replies.get(job.id);
      if (reply && !reply.error && !isResultOf(job.call.method, reply.result))
        misshapen = job.call.method;
      else job.reply = reply;
    }
    if (misshapen) return (await faults()).misshapenFault(url, misshapen);
    return jobs.every(({ reply }) => reply)
      ? undefined
      : (await faults()).unansweredFault(url, replies.get(null)?.error);
  }

  /** `Date` is cut to whole seconds and takes time to arrive, so the result is early, never late. */
  private readClock({ headers }: Response): void {
    const date = Date.parse(String(headers.date));
    if (!Number.isNaN(date)) this.clockOffset = date - this.connection.surroundings.now();
  }

  close(): Promise<void> {
    return this.transport.close();
  }
}
