import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { request } from 'undici';
import { test } from 'vitest';
import { parseJson, toJson } from '../src/core/values/json';
import { expect, startSandbox } from './support';

const lines = readFileSync(join(__dirname, 'fixtures/nodeget-replies.jsonl'), 'utf8')
  .trim()
  .split('\n');

/** What ngkv reads of an error's message. */
const MEANINGS = /Invalid credentials$|^Database error: .* (not found|already exists)$/;
/** What ngkv reads of a monitoring row. */
const ROW = ['uuid', 'timestamp', 'run_time', 'start_time'];

function essence(reply, method) {
  if (Array.isArray(reply)) return reply.map((each) => essence(each, ''));
  if (reply.error)
    return {
      id: reply.id,
      code: reply.error.code,
      meaning: MEANINGS.exec(reply.error.message)?.[0],
    };
  const isRows = /query/.test(method);
  const result = isRows ? reply.result.map((row) => ROW.map((name) => row[name])) : reply.result;
  return { id: reply.id, result };
}

test('the sandbox answers the recorded requests as the real server did', async () => {
  const { url, token, sandbox } = await startSandbox();
  const tokens = { $ROOT: token };
  const filled = (text) =>
    text.replace(/"(\$[A-Z]+)(_KEY)?"/g, (_, name, isKey) =>
      toJson(isKey ? tokens[name].split(':')[0] : tokens[name]),
    );

  let exchanges = 0;
  for (const line of lines) {
    const { given, name, tables, uuid, timestamps, ...rest } = parseJson(line);
    if (given === 'token') tokens[name] = sandbox.tokens.create(rest);
    if (given === 'rows')
      for (const table of tables) sandbox.monitoring.addRows(table, uuid, timestamps);
    if (given) continue;

    // The request goes as it was recorded: parsing would mend `1e400` and a repeated member.
    const body = filled(line.slice(line.indexOf('"request":') + 10, line.indexOf(',"reply":')));
    const response = await request(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    const { reply, postgres } = parseJson(filled(line));
    const got = essence(parseJson(await response.body.text()), rest.request.method);
    // Where only the order of rows differs between the databases, either will do.
    const recorded = [reply, ...(/query/.test(rest.request.method) && postgres ? [postgres] : [])];
    expect
      .soft(
        recorded.map((each) => essence(each, rest.request.method)),
        rest.case,
      )
      .toContainEqual(got);
    exchanges++;
  }
  expect(exchanges).toBe(202);
});
