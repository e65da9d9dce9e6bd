import type { Text } from '../language';
import { msg } from './messages';

export type NamespaceKind = 'agent' | 'server' | 'frontend' | 'token' | 'other';

export const GLOBAL = 'global';
export const FRONTEND_PREFIX = 'frontend_';
export const DEFAULT_THEME = 'nodeget';
/** The key that the server writes when it creates a namespace. */
export const MARKER = '__nodeget_namespace_marker__';

export const TOKEN_KEY = /^[A-Za-z0-9]{16}$/;
export const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** Each key asks about its namespace several times, and keys come a namespace at a time. */
let lastUuid: string | undefined;

export function isUuid(text: string): boolean {
  if (text !== lastUuid && UUID.test(text)) lastUuid = text;
  return text === lastUuid;
}

/** A UUID with capitals names a namespace that nothing reads. */
export function isMiscasedUuid(text: string): boolean {
  return !isUuid(text) && isUuid(text.toLowerCase());
}

/**
 * The kind that the name suggests. For `token` that is only a hint, which the server's token list
 * can refute.
 */
export function kindOf(namespace: string): NamespaceKind {
  if (namespace === GLOBAL) return 'server';
  if (isUuid(namespace)) return 'agent';
  if (namespace.startsWith(FRONTEND_PREFIX)) return 'frontend';
  return TOKEN_KEY.test(namespace) ? 'token' : 'other';
}

export const PLACES: Record<NamespaceKind, Text> = {
  agent: msg.agentPlace,
  server: GLOBAL,
  frontend: msg.frontendPlace,
  token: msg.tokenPlace,
  other: msg.otherPlace,
};
