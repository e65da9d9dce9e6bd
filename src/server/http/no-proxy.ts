import { BlockList, isIP } from 'node:net';
import type { Address } from './address';

/** `range` is an IP address, or a network such as 10.0.0.0/8. */
function inRange(host: string, range: string): boolean {
  const [address = '', length] = range.split('/');
  const family = isIP(address);
  if (family !== isIP(host)) return false;
  const [type, longest] = family === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  if (length !== undefined && !(/^\d+$/.test(length) && Number(length) <= longest)) return false;
  const list = new BlockList();
  list.addSubnet(address, Number(length ?? longest), type);
  return list.check(host, type);
}

function inDomain(host: string, domain: string): boolean {
  const bare = (name: string): string => name.replace(/^\*?\.|\.$/g, '');
  return `.${bare(host)}`.endsWith(`.${bare(domain)}`);
}

function matches({ host, port }: Address, entry: string): boolean {
  // A bare IPv6 address ends in what looks like a port.
  const [, name = entry, onlyPort] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (onlyPort && Number(onlyPort) !== port) return false;
  if (name === '*') return true;
  return isIP(host) ? inRange(host, name.replace(/[[\]]/g, '')) : inDomain(host, name);
}

/** Whether a `NO_PROXY` list names the server. No name is looked up to decide it. */
export function isExempt(server: Address, list: string): boolean {
  const entries = list.toLowerCase().match(/[^\s,]+/g) ?? [];
  return entries.some((entry) => matches(server, entry));
}
