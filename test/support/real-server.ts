import { serverAt } from './server';

/** The real server that NGKV_TEST_URL and NGKV_TEST_TOKEN name, if they do. */
export function realServer() {
  const { NGKV_TEST_URL: url, NGKV_TEST_TOKEN: token } = process.env;
  if (Boolean(url) !== Boolean(token))
    throw new Error('Set both NGKV_TEST_URL and NGKV_TEST_TOKEN, or neither.');
  return url ? serverAt(url, token) : undefined;
}

/** The tests empty the store after each of them, so they refuse one that holds anything. */
export async function setup() {
  const namespaces = (await realServer()?.call('kv_list_all_namespace')) ?? [];
  if (namespaces.length > 0)
    throw new Error(`The test server must be empty, but has ${namespaces.length} namespaces.`);
}
