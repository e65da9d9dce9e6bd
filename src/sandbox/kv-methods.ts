import { MARKER } from '../core/conventions/namespaces';
import type { Json, JsonObject } from '../core/values/json';
import { byText } from '../core/values/text';
import {
  anything,
  badInput,
  databaseError,
  denied,
  list,
  type Method,
  type Refusal,
  text,
} from './calls';
import type { Store } from './store';
import { storedForm } from './stored-form';
import type { Caller, Tokens } from './tokens';

const DONE = { success: true };

export function kvMethods(store: Store, tokens: Tokens): Record<string, Method> {
  const full = (): Refusal =>
    databaseError('the sandbox is full; start it with a larger --max-keys, or --when-full evict');

  function existing(namespace: string): string {
    if (!store.has(namespace)) throw databaseError(`Namespace '${namespace}' not found`);
    return namespace;
  }

  function assertMay(caller: Caller, action: string, namespace: string, key: string): void {
    if (caller.may('kv', action, { kv_namespace: namespace }, key)) return;
    throw denied(`No ${action} permission for key '${key}' in namespace '${namespace}'`);
  }

  /** Input is checked first, then permission, then existence. */
  function target(params: JsonObject, action: string): [namespace: string, key: string] {
    const [namespace, key] = [text(params, 'namespace'), text(params, 'key')];
    if (key.includes('*')) throw badInput("Key cannot contain '*' character");
    assertMay(tokens.caller(params), action, namespace, key);
    return [existing(namespace), key];
  }

  function wholeNamespace(params: JsonObject, action: string, toDo: string): string {
    const namespace = text(params, 'namespace');
    if (!tokens.caller(params).may('kv', action, { kv_namespace: namespace }))
      throw denied(`No permission to ${toDo} namespace '${namespace}'`);
    return existing(namespace);
  }

  function readItem(params: JsonObject, item: Json): Json[] {
    const [namespace, pattern] = [text(item, 'namespace'), text(item, 'key')];
    if (namespace === '') throw badInput('namespace cannot be empty');
    if (pattern === '') throw badInput('Key cannot be empty');
    if (pattern.slice(0, -1).includes('*'))
      throw badInput("Wildcard key must contain exactly one '*' and it must be at the end");
    assertMay(tokens.caller(params), 'read', namespace, pattern);
    const keys = pattern.endsWith('*')
      ? store
          .keys(namespace)
          .filter((key) => key.startsWith(pattern.slice(0, -1)))
          .sort(byText)
      : [pattern];
    return keys.map((key) => ({ namespace, key, value: store.get(namespace, key) ?? null }));
  }

  return {
    kv_create(params) {
      const namespace = text(params, 'namespace');
      tokens.assertSuper(params, 'create KV namespace');
      if (store.has(namespace)) throw databaseError(`Namespace '${namespace}' already exists`);
      if (!store.setIfAbsent(namespace, MARKER, null)) throw full();
      return { namespace, kv: {} };
    },
    kv_delete_namespace(params) {
      const namespace = wholeNamespace(params, 'delete', 'delete');
      for (const key of store.keys(namespace)) store.delete(namespace, key);
      return DONE;
    },
    kv_list_all_namespace(params) {
      const { may, info } = tokens.caller(params);
      const mayList = (scope: Parameters<typeof may>[2]): boolean =>
        may('kv', 'list_all_namespace', scope);
      const scopes = info.token_limit
        .flatMap((limit) => limit.scopes)
        .filter((scope) => scope !== 'global' && 'kv_namespace' in scope);
      if (!mayList('global') && !scopes.some(mayList))
        throw denied('No permission to list KV namespaces');
      return store
        .namespaces()
        .filter((name) => mayList({ kv_namespace: name }))
        .sort(byText);
    },
    kv_get_all_keys: (params) =>
      store.keys(wholeNamespace(params, 'list_all_keys', 'list keys in')).sort(byText),
    kv_get_value: (params) => store.get(...target(params, 'read')) ?? null,
    kv_get_multi_value(params) {
      const items = list(params, 'namespace_key');
      if (items.length === 0) throw badInput('namespace_key cannot be empty');
      return items.flatMap((item) => readItem(params, item));
    },
    kv_set_value(params) {
      const value = storedForm(anything(params, 'value'));
      if (!store.set(...target(params, 'write'), value)) throw full();
      return DONE;
    },
    kv_delete_key(params) {
      store.delete(...target(params, 'delete'));
      return DONE;
    },
  };
}
