import { test as base, onTestFinished } from 'vitest';
import { Sandbox } from '../../src/sandbox/sandbox';
import { newUser } from './cli';
import { realServer } from './real-server';
import { serverAt } from './server';

export { describe, expect } from 'vitest';
export { proxyTo, wavesTo } from './proxy';
export { kvLimit } from './server';

export const OSLO = '830cec66-8fc9-5c21-9e2d-2da2b2f2d3b3';
export const TOKYO = 'e8583352-39e8-5a5b-b66c-e450689088fd';
export const LIMA = '0f8fad5b-d9cb-469f-a165-70867728950e';
/** Has the shape of a NodeGet token, and is none. */
export const SOME_TOKEN = 'AbCdEfGh12345678:ZyXwVuTsRqPoNmLkJiHgFeDcBa987654';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function uuidNumber(n: number) {
  return `${n.toString(16).padStart(8, '0')}-0000-4000-8000-000000000000`;
}

/** A listening sandbox for the length of a test. Its `sandbox` registers agents and adds rows. */
export async function startSandbox(options = {}) {
  const sandbox = new Sandbox({ now: () => Date.now(), uptime: () => performance.now() }, options);
  const server = serverAt(await sandbox.listen(), sandbox.tokens.root);
  onTestFinished(() => sandbox.close());
  return { ...server, sandbox };
}

function withServer(real) {
  return base.extend({
    server: async ({ task: _ }, use) => {
      await use(real ?? (await startSandbox()));
      await real?.wipe();
    },
    ngkv: async ({ server }, use) => {
      const user = newUser(server);
      await use(user);
      user.remove();
    },
  });
}

/**
 * A test with an empty `server` and a fresh user's `ngkv`. It needs only the API, so it can run on
 * a real server.
 */
export const test = withServer(realServer());
/** The same, always on a sandbox: for tests that need registered agents, rows or crons. */
export const sandboxTest = withServer(undefined);
