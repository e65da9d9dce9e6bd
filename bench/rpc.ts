import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';

export interface Address {
  url: string;
  token: string;
}

export type Call = [method: string, params: object];

/** Followed by the body and the URL. */
export const CURL = ['curl', '-sS', '-H', 'content-type:application/json', '--data-binary'];

const BATCH = 250;
const LANES = 4;
const agent = new Agent({ keepAlive: true, timeout: 2000 });

export async function post(url: string, body: string): Promise<{ status: number; body: string }> {
  const options = { method: 'POST', headers: { 'content-type': 'application/json' } };
  const sent = url.startsWith('https:')
    ? (await import('node:https')).request(url, options)
    : request(url, { ...options, agent });
  const [response] = (await once(sent.end(body), 'response')) as [IncomingMessage];
  return { status: response.statusCode ?? 0, body: await text(response) };
}

export function envelope(token: string, [method, params]: Call, id = 0): object {
  return { jsonrpc: '2.0', id, method, params: { token, ...params } };
}

async function sendBatch({ url, token }: Address, calls: Call[]): Promise<unknown[]> {
  const { status, body } = await post(
    url,
    JSON.stringify(calls.map((call, id) => envelope(token, call, id))),
  );
  if (status !== 200) throw new Error(`The server answered ${calls[0]?.[0]} with HTTP ${status}.`);
  const replies: { result?: unknown; error?: { message: string } }[] = [JSON.parse(body)].flat();
  const error = replies.find((reply) => reply.error)?.error;
  if (error) throw new Error(`The server refused ${calls[0]?.[0]}: ${error.message}`);
  return replies.map(({ result }) => result);
}

export async function ask<T>(address: Address, method: string): Promise<T> {
  return (await sendBatch(address, [[method, {}]]))[0] as T;
}

/** Makes the calls in batches of 250, four at a time, with none of ngkv's code. */
export async function send(address: Address, calls: Call[]): Promise<void> {
  let next = 0;
  async function lane(): Promise<void> {
    while (next < calls.length) {
      next += BATCH;
      await sendBatch(address, calls.slice(next - BATCH, next));
    }
  }
  // Every lane has stopped before a failure is told, so that none writes behind the clean-up.
  for (const outcome of await Promise.allSettled(Array.from({ length: LANES }, lane)))
    if (outcome.status === 'rejected') throw outcome.reason;
}
