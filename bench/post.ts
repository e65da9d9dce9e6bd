import type { Agent } from 'node:http';

export interface Reply {
  result?: unknown;
  error?: { message: string };
}

const LANES = 4;
const OPTIONS = { method: 'POST', headers: { 'content-type': 'application/json' } };
let agent: Agent | undefined;

/** By each runtime's quickest means: `fetch` in the executable, and `node:http` in Node.js. */
export async function post(url: string, body: string): Promise<{ status: number; body: string }> {
  if ('Bun' in globalThis) {
    const response = await fetch(url, { ...OPTIONS, body });
    return { status: response.status, body: await response.text() };
  }
  const http = url.startsWith('https:') ? await import('node:https') : await import('node:http');
  agent ??= new http.Agent({ keepAlive: true, timeout: 2000 });
  return new Promise((resolve, reject) => {
    const request = http.request(url, { ...OPTIONS, agent }, (response) => {
      const parts: Buffer[] = [];
      const status = response.statusCode ?? 0;
      response.on('data', (part) => parts.push(part)).on('error', reject);
      response.on('end', () => resolve({ status, body: Buffer.concat(parts).toString() }));
    });
    request.on('error', reject).end(body);
  });
}

/** Posts JSON-RPC requests four at a time, and gives the replies to each. */
export async function postAll(url: string, bodies: string[]): Promise<Reply[][]> {
  const replies: Reply[][] = [];
  const waiting = bodies.entries();
  async function lane(): Promise<void> {
    for (const [i, sent] of waiting) {
      const { status, body } = await post(url, sent);
      if (status !== 200) throw new Error(`The server answered with HTTP ${status}.`);
      replies[i] = [JSON.parse(body)].flat();
    }
  }
  // Every lane has stopped before a failure is told, so that none writes behind the clean-up.
  for (const outcome of await Promise.allSettled(Array.from({ length: LANES }, lane)))
    if (outcome.status === 'rejected') throw outcome.reason;
  return replies;
}
