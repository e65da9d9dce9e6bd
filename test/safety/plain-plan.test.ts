import { onTestFinished } from 'vitest';
import { Secrets } from '../../src/core/conventions/secrets';
import { inEnglish, translatedBy, type Words } from '../../src/core/language';
import { processSurroundings } from '../../src/core/surroundings';
import { parseExactNumber, parseJsonWith, toJson } from '../../src/core/values/json';
import { Guarded, styled } from '../../src/core/view';
import { applyPlan } from '../../src/plan/apply';
import chinese from '../../src/plan/messages.zh';
import { type Plan, remove, set } from '../../src/plan/model';
import { planChanges } from '../../src/plan/plan';
import { describePlan, planAsJson, tallyOf } from '../../src/plan/report';
import { Client } from '../../src/server/client';
import { parseEndpoint } from '../../src/server/endpoint';
import { Snapshot } from '../../src/server/snapshot';
import { DAY, expect, OSLO, startSandbox, sandboxTest as test } from '../support';

const STORE = {
  global: { database_limit_task: 30 * DAY },
  [OSLO]: { metadata_name: 'oslo-1' },
  app: { config: { retries: 3 }, motd: 'Hello', old: null },
};
const INTENTS = [
  set('global', 'database_limit_task', { value: 7 * DAY }),
  set(OSLO, 'metadata_nmae', { value: 'typo', origin: 'fleet.yaml:4' }),
  set('app', 'config', { value: { retries: 5, id: 2n ** 63n, ratio: parseExactNumber('1.0') } }),
  set('app', 'motd', { value: '', fromEmpty: 'file' }),
  set('fresh', 'api_secret', { value: 'correct horse battery' }),
  remove('app', 'old'),
];

function clientOf({ url, token }) {
  const surroundings = { ...processSurroundings(), env: {} };
  const connection = { surroundings, endpoint: parseEndpoint(url), token, timeout: 20_000 };
  const client = new Client(connection, { secrets: new Secrets() });
  onTestFinished(() => client.close());
  return client;
}

async function linesOf(parts, words: Words): Promise<string[]> {
  const lines = parts.map(async (part) =>
    part instanceof Guarded
      ? linesOf(await part.resolve(new Secrets()), words)
      : part.lines.map((line) =>
          [line]
            .flat()
            .map((cell) => words(styled(cell).text))
            .join(''),
        ),
  );
  return (await Promise.all(lines)).flat();
}

async function described(plan: Plan, words: Words) {
  const said = [tallyOf(plan), ...plan.risks.map(({ message }) => message), ...plan.notes];
  return [...(await linesOf(describePlan(plan), words)), ...said.map(words)].join('\n');
}

test('a plan that has been through JSON is described in the same words, and applies the same', async ({
  server,
}) => {
  const twin = await startSandbox();
  await Promise.all([server.seed(STORE), twin.seed(STORE)]);
  const client = clientOf(server);
  const plan = await planChanges(new Snapshot(client), INTENTS, { create: true });
  expect(planAsJson(plan).risk_codes).toEqual(['empty-value', 'lower-limit']);
  expect(plan.notes).not.toEqual([]);

  const copy = parseJsonWith(toJson(plan), parseExactNumber) as unknown as Plan;
  expect(copy).toEqual(plan);
  const languages = [
    [inEnglish, 'This replaces app/motd with an empty file.'],
    [translatedBy([chinese]), '空文件'],
  ] as const;
  for (const [words, sample] of languages) {
    const text = await described(copy, words);
    expect(text).toBe(await described(plan, words));
    for (const part of [sample, 'oslo-1', 'fleet.yaml:4', '9223372036854775808'])
      expect(text).toContain(part);
    expect(text).not.toContain('correct horse');
  }

  const watcher = { stop: new AbortController().signal, whyNotSend() {}, onProgress() {} };
  expect(await applyPlan(client, plan, watcher)).toBeUndefined();
  expect(await applyPlan(clientOf(twin), copy, watcher)).toBeUndefined();
  expect(copy.changes.map(({ status }) => status)).toEqual(Array(7).fill('applied'));
  const stored = await twin.dump();
  expect(stored).toEqual(await server.dump());
  expect(stored.app).toEqual({
    config: { retries: 5, id: 2n ** 63n, ratio: parseExactNumber('1.0') },
    motd: '',
  });
});
