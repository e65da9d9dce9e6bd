import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { PACKAGE } from './builds';
import { type Store, writesOf } from './data';
import { post } from './post';
import { type Address, ask, type Call, send } from './rpc';

export const DELAY = 100;

export interface Server extends Address {
  name: string;
  /** Its process, if that is known to run on this machine. */
  pid?: number;
  /** Creates the namespaces and fills them. */
  seed(store: Store): Promise<void>;
  /**
   * Deletes what was seeded, and the namespaces that cases made, whose names start with `bench`.
   */
  wipe(): Promise<void>;
  stop(): void;
}

async function startSandbox(): Promise<Address & Pick<Server, 'pid' | 'stop'>> {
  // Its own process group keeps Ctrl-C from it, so that it is still there for the clean-up.
  const child = spawn(PACKAGE[0], [PACKAGE[1], 'sandbox', '--port', '0', '--max-keys', '1000000'], {
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  });
  const stop = (): void => void child.kill();
  process.on('exit', stop);
  const settings: string[] = [];
  for await (const line of createInterface(child.stdout))
    if (settings.push(line.replace(/^\w+=/, '')) === 2) break;
  // Whatever goes wrong later, the sandbox must not keep this process alive.
  child.stdout.destroy();
  child.unref();
  const [url, token] = settings;
  if (!url || !token) throw new Error('The sandbox did not start. Build ngkv first: npm run build');
  return { url, token, stop, pid: child.pid };
}

/**
 * The server that NGKV_TEST_URL and NGKV_TEST_TOKEN name, or else a sandbox in a process of its
 * own.
 */
export async function openServer(): Promise<Server> {
  const { NGKV_TEST_URL: url, NGKV_TEST_TOKEN: token, NGKV_TEST_PID: pid } = process.env;
  if (Boolean(url) !== Boolean(token))
    throw new Error('Set both NGKV_TEST_URL and NGKV_TEST_TOKEN, or neither.');
  if (url && !/^https?:\/\//.test(url))
    throw new Error('NGKV_TEST_URL must start with http:// or https://.');
  const address = url && token ? { url, token, stop() {}, pid: Number(pid) } : await startSandbox();

  const namespaces = (): Promise<string[]> => ask(address, 'kv_list_all_namespace');
  const { uuids } = await ask<{ uuids: string[] }>(address, 'nodeget-server_list_all_agent_uuid');
  const held = await namespaces();
  if (held.length + uuids.length > 0)
    throw new Error(
      `The server must be empty, but has ${held.length} namespace(s) and ${uuids.length} agent(s).`,
    );
  const { cargo_version } = await ask<{ cargo_version: string }>(address, 'nodeget-server_version');

  const seeded = new Set<string>();
  const forEach = (method: string, names: string[]): Promise<unknown> =>
    send(
      address,
      names.map((namespace): Call => [method, { namespace }]),
    );
  return {
    ...address,
    name: url ? `NodeGet ${cargo_version}` : "ngkv's sandbox, in its own process",
    async seed(store) {
      for (const name of Object.keys(store)) seeded.add(name);
      await forEach('kv_create', Object.keys(store));
      await send(address, writesOf(store));
    },
    async wipe() {
      const ours = (await namespaces()).filter(
        (name) => seeded.has(name) || name.startsWith('bench'),
      );
      await forEach('kv_delete_namespace', ours);
    },
  };
}

export interface SlowProxy {
  url: string;
  /**
   * The requests since this was last asked, by round trip: each was sent after a reply to one of
   * the round trip before.
   */
  takeRequests(): string[][];
  stop(): void;
}

/** Stands before a server, and holds each request back for 100 ms. */
export async function startSlowProxy(target: string): Promise<SlowProxy> {
  let longest = 0;
  const waves: string[][] = [];
  const proxy = createServer(async (request, response) => {
    const place = longest + 1;
    try {
      const [sent] = await Promise.all([text(request), sleep(DELAY)]);
      const { status, body } = await post(target, sent);
      waves[place - 1] ??= [];
      waves[place - 1]?.push(sent);
      longest = Math.max(longest, place);
      response.writeHead(status, { 'content-type': 'application/json' }).end(body);
    } catch {
      response.destroy();
    }
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    takeRequests() {
      longest = 0;
      return waves.splice(0);
    },
    stop: () => proxy.close().closeAllConnections(),
  };
}
