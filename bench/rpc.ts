import { postAll } from './post';

export interface Address {
  url: string;
  token: string;
}

export type Call = [method: string, params: object];

/** Followed by the body and the URL. */
export const CURL = ['curl', '-sS', '-H', 'content-type:application/json', '--data-binary'];

const BATCH = 250;

export function envelope(token: string, [method, params]: Call, id = 0): object {
  return { jsonrpc: '2.0', id, method, params: { token, ...params } };
}

/** The bodies of the requests that make these calls. */
export function batchesOf(token: string, calls: Call[]): string[] {
  return Array.from({ length: Math.ceil(calls.length / BATCH) }, (_, n) => {
    const batch = calls.slice(n * BATCH, (n + 1) * BATCH);
    return JSON.stringify(batch.map((call, id) => envelope(token, call, id)));
  });
}

/** Makes the calls with none of ngkv's code, and gives their results. */
export async function send({ url, token }: Address, calls: Call[]): Promise<unknown[]> {
  const replies = (await postAll(url, batchesOf(token, calls))).flat();
  const error = replies.find((reply) => reply.error)?.error;
  if (error) throw new Error(`The server refused ${calls[0]?.[0]}: ${error.message}`);
  return replies.map(({ result }) => result);
}

export async function ask<T>(address: Address, method: string): Promise<T> {
  return (await send(address, [[method, {}]]))[0] as T;
}
