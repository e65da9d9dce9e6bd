import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { expect, startSandbox } from './support';

const lines = readFileSync(join(__dirname, 'fixtures/nodeget-site-replies.jsonl'), 'utf8')
  .trim()
  .split('\n');

const CALLED = ['static-bucket_list', 'static-bucket-file_read'];

test('the sandbox answers about buckets as the real server did', async () => {
  const server = await startSandbox();
  const { buckets, tokens } = server.sandbox;
  const named = { $ROOT: server.token };
  let exchanges = 0;
  // The sandbox has no folders, so it cannot fail to read one.
  for (const line of lines.filter((each) => !each.includes('read a folder'))) {
    const { given, name, request, reply, ...rest } = JSON.parse(line);
    if (given === 'token') named[name] = tokens.create(rest);
    if (!request) continue;

    const { method, params } = request;
    if (reply.result && method === 'static-bucket_create') buckets.put(params.name);
    if (reply.result && method === 'static-bucket-file_upload')
      buckets.put(params.name, { [params.path]: decoded(params.base64 ?? '') });
    if (!CALLED.includes(method)) continue;
    const token = named[params.token] ?? params.token;
    const got = await server.post({ ...request, params: { ...params, token } });
    expect.soft(got, rest.case).toEqual(reply);
    exchanges++;
  }
  expect(exchanges).toBe(10);
});

function decoded(base64: string) {
  return Buffer.from(base64, 'base64').toString();
}
