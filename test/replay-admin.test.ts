import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { parseJson, toJson } from '../src/core/values/json';
import { expect, OSLO, startSandbox, TOKYO, uuidNumber } from './support';

const lines = readFileSync(join(__dirname, 'fixtures/nodeget-admin-replies.jsonl'), 'utf8')
  .trim()
  .split('\n');
const reportOf = (label) => parseJson(lines.find((line) => line.includes(label))).request.params;

const THIRD = '11111111-1111-4111-8111-111111111111';
const START = 1_790_000_000_000;

/** What ngkv never asks, and the sandbox does not do; and the lines that show its effects. */
const LEFT_OUT = new RegExp(
  ['task_create_task|agent_dynamic_data_multi', 'cron_name|task that failed|registers it'].join(
    '|',
  ),
);

/** Steps that the recording leaves out, each before the line that shows its effect. */
function unrecorded({ call, sandbox }, keyOf) {
  const summary = (uuid, time) =>
    call('agent_report_dynamic_summary', { data: { uuid, time, uptime: 5 } });
  const deleteTokyo = () => call('agent-uuid_delete', { agent_uuid: TOKYO });
  return {
    async 'the first token of a database (PostgreSQL refuses it)'() {
      for (const label of ['a static report that repeats', 'its token still works']) {
        const data = { ...reportOf(label).static_monitoring_data, time: START };
        await call('agent_report_static', { static_monitoring_data: data });
      }
      for (const uuid of [OSLO, TOKYO, THIRD]) await summary(uuid, START);
      await summary(OSLO, START + 1000);
      await deleteTokyo();
    },
    'memory and database mixed: the order is not that asked': () => summary(TOKYO, START),
    'create makes no namespace': () =>
      call('kv_set_value', { namespace: keyOf('$CI'), key: 'k', value: 1 }),
    'a token scoped to the agent': () => sandbox.seed(TOKYO, []),
    'delete its token by name': deleteTokyo,
  };
}

/** Lists of tokens and crons come in no order, and the sandbox runs no cron. */
function essence({ error, result }, method) {
  if (error) return { code: error.code, isStranger: error.message.endsWith('Invalid credentials') };
  if (method === 'token_list_all_tokens')
    return Object.fromEntries(result.tokens.map((each) => [each.token_key, each]));
  if (method === 'crontab_get')
    return Object.fromEntries(result.map((cron) => [cron.id, { ...cron, last_run_time: null }]));
  return result;
}

test('the sandbox answers about machines, tokens and crons as the real server did', async () => {
  const server = await startSandbox();
  const { sandbox } = server;
  const tokens = { $ROOT: server.token };
  const before = unrecorded(server, (name) => tokens[name].split(':')[0]);
  const filled = (value) =>
    parseJson(
      toJson(value)
        .replace(/(?<="storage_time_from":)\d+/, String(Date.now() - 60_000))
        .replace(/(\$[A-Z]+)(_KEY|_SECRET)?/g, (_, name, part) =>
          part ? tokens[name].split(':')[part === '_KEY' ? 0 : 1] : tokens[name],
        ),
    );

  let exchanges = 0;
  for (const line of lines.filter((each) => !LEFT_OUT.test(each))) {
    const { given, name, request, reply, seen, ...rest } = parseJson(line);
    if (given === 'token') tokens[name] = sandbox.tokens.create(rest);
    if (given === 'rows') sandbox.monitoring.addRows(rest.tables[0], rest.uuid, rest.timestamps);
    if (given === 'restart') sandbox.restart();
    if (seen) expect.soft(sandbox.monitoring.agents.get(TOKYO), seen).toBe(rest.soft_delete);
    if (!request) continue;

    await before[rest.case]?.();
    delete before[rest.case];
    const got = await server.post(filled(request));
    if (reply.result?.secret) {
      const made = reply.result.secret.replace('_SECRET', '');
      tokens.$OLD = tokens[made];
      tokens[made] = `${got.result.key}:${got.result.secret}`;
    }
    expect
      .soft(essence(got, request.method), rest.case)
      .toEqual(essence(filled(reply), request.method));
    exchanges++;
  }
  expect(exchanges).toBe(105);
});

test('over 500 agents can be asked about at once only while they are in memory', async () => {
  const { sandbox, call } = await startSandbox();
  const uuids = Array.from({ length: 501 }, (_, n) => uuidNumber(n));
  for (const uuid of uuids) sandbox.monitoring.report(uuid, { time: START, hostname: 'box' });
  const ask = (some) =>
    call('agent_static_data_multi_last_query', { uuids: some, fields: ['system'] });
  expect(await ask(uuids)).toHaveLength(501);
  sandbox.restart();
  await expect(ask(uuids)).rejects.toThrow('too many terms in compound SELECT');
  expect((await ask(uuids.slice(1)))[499].system.system_host_name).toBe('box');
});
