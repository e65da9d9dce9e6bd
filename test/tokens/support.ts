/** Runs `token create`, and returns the new token's key, and the options that run ngkv with it. */
export async function created(ngkv, words: string) {
  const { code, stdout, stderr } = await ngkv(`token create ${words}`);
  if (code !== 0) throw new Error(stderr);
  return { key: stdout.split(':')[0], env: { NODEGET_TOKEN: stdout.trim() } };
}

export async function tokensOf(server) {
  return (await server.call('token_list_all_tokens')).tokens;
}

export async function infoOf(server, key: string) {
  return (await tokensOf(server)).find(({ token_key }) => token_key === key);
}

export const keyOf = (token: string) => token.split(':')[0];

export const works = async (server, token) =>
  !(await server.post({ jsonrpc: '2.0', id: 1, method: 'token_get', params: { token } })).error;
