import type { Dispatcher, Pool, ProxyAgent } from 'undici';
import connect from 'undici/lib/api/api-connect.js';
import BaseDispatcher from 'undici/lib/dispatcher/dispatcher.js';
import EnvHttpProxyAgent from 'undici/lib/dispatcher/env-http-proxy-agent.js';

// A tunnel needs this method, which undici's index would have added.
Object.assign(BaseDispatcher.prototype, { connect });

/** Goes through `proxy` except where `NO_PROXY` says otherwise. Plain HTTP is forwarded, as proxies expect. */
export function proxyAgent(
  proxy: string,
  options: Pool.Options,
  proxyTls: ProxyAgent.Options['proxyTls'],
): Dispatcher {
  return new EnvHttpProxyAgent({
    ...options,
    httpProxy: proxy,
    httpsProxy: proxy,
    proxyTunnel: false,
    proxyTls,
  });
}
