export interface Address {
  /** A name, or an IP address without brackets. */
  host: string;
  port: number;
}

const PORTS: Record<string, number> = { 'http:': 80, 'https:': 443 };
const SOCKS_PORT = 1080;

export function addressOf({ hostname, port, protocol }: URL): Address {
  return {
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port || (PORTS[protocol] ?? SOCKS_PORT)),
  };
}

/** Whether a host, as `URL` spells it, is this machine. */
export function isLoopback(host: string): boolean {
  return /(^|\.)localhost\.?$|^(127(\.\d+){3}|0\.0\.0\.0|::1?|::ffff:7f\w\w:\w+)$/.test(host);
}
