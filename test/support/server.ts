import { request } from 'undici';
import { MARKER } from '../../src/core/conventions/namespaces';
import { parseJson, toJson } from '../../src/core/values/json';

/** A listening NodeGet server, sandbox or real, driven over HTTP with none of ngkv's client. */
export function serverAt(url: string, token: string) {
  async function post(payload) {
    const headers = { 'content-type': 'application/json' };
    const { body } = await request(url, { method: 'POST', headers, body: toJson(payload) });
    return parseJson(await body.text());
  }

  /**
   * Makes `[method, params]` calls in order, and returns their results. Any error fails the test.
   */
  async function batch(calls) {
    const results = [];
    for (let start = 0; start < calls.length; start += 500) {
      const part = calls.slice(start, start + 500);
      const replies = await post(
        part.map(([method, params], id) => ({
          jsonrpc: '2.0',
          id,
          method,
          params: { token, ...params },
        })),
      );
      const failed = [replies].flat().find((reply) => reply.error);
      if (failed) throw new Error(`${part[failed.id]?.[0]}: ${failed.error.message}`);
      results.push(...replies.sort((a, b) => a.id - b.id).map((reply) => reply.result));
    }
    return results;
  }

  const call = async (method, params = {}) => (await batch([[method, params]]))[0];
  const namespaces = () => call('kv_list_all_namespace');

  /** Everything in the store, as `{namespace: {key: value}}`, without markers. */
  async function dump() {
    const names = await namespaces();
    const keys = (await batch(names.map((namespace) => ['kv_get_all_keys', { namespace }]))).map(
      (list) => list.filter((key) => key !== MARKER),
    );
    const values = await batch(
      names.flatMap((namespace, i) => keys[i].map((key) => ['kv_get_value', { namespace, key }])),
    );
    let next = 0;
    return Object.fromEntries(
      names.map((name, i) => [
        name,
        Object.fromEntries(keys[i].map((key) => [key, values[next++]])),
      ]),
    );
  }

  return {
    url,
    token,
    post,
    batch,
    call,
    dump,

    /**
     * Writes `{namespace: {key: value}}` unchecked, and creates the namespaces that are missing.
     */
    async seed(data) {
      const existing = new Set(await namespaces());
      await batch(
        Object.entries(data).flatMap(([namespace, values]) => [
          ...(existing.has(namespace) ? [] : [['kv_create', { namespace }]]),
          ...Object.entries(values).map(([key, value]) => [
            'kv_set_value',
            { namespace, key, value },
          ]),
        ]),
      );
    },

    async wipe() {
      await batch((await namespaces()).map((namespace) => ['kv_delete_namespace', { namespace }]));
    },

    /** A new token with these limits, as `{NODEGET_TOKEN}` to pass as a run's `env`. */
    async tokenWith(token_limit, more = {}) {
      const create = () =>
        call('token_create', { father_token: token, token_creation: { token_limit, ...more } });
      // On PostgreSQL, a new server's first attempt collides with the super token's row.
      const { key, secret } = await create().catch(create);
      return { NODEGET_TOKEN: `${key}:${secret}` };
    },
  };
}

/**
 * One limit of a token: `kvLimit('global', {read: 'a*'}, 'list_all_keys')`. The namespace `*` means
 * all.
 */
export function kvLimit(namespace: string, ...permissions) {
  return {
    scopes: [namespace === '*' ? 'global' : { kv_namespace: namespace }],
    permissions: permissions.map((kv) => ({ kv })),
  };
}
