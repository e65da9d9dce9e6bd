import { type Dispatcher, EnvHttpProxyAgent, type Pool, type ProxyAgent } from 'undici';

/** Goes through `proxy` except where `NO_PROXY` says otherwise. Plain HTTP is forwarded, as proxies expect. */
export function proxyAgent(proxy: string, options: Pool.Options, proxyTls: ProxyAgent.Options['proxyTls']): Dispatcher {
  return new EnvHttpProxyAgent({ ...options, httpProxy: proxy, httpsProxy: proxy, proxyTunnel: false, proxyTls });
}
