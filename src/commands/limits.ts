import { type Intent, remove, set as setTo, type WriteOptions } from '../changes/model';
import { agentName } from '../changes/names';
import { write } from '../changes/write';
import type { Context } from '../cli/context';
import { LIMIT_PREFIX, LIMITS, SNAPSHOT_INTERVAL, type TypedRule } from '../conventions/catalogue';
import { readChecked, valueProblem } from '../conventions/checks';
import { GLOBAL } from '../conventions/namespaces';
import { effectiveInWords, effectiveOf, limitNamed } from '../conventions/retention';
import { valueInWords } from '../conventions/values';
import { usageError } from '../errors';
import { changeAgents } from '../fleet/change';
import {
  assertNoStrayFlags,
  isSelecting,
  type Selection,
  select,
  selectToChange,
} from '../fleet/select';
import { deniedRead, HIDDEN, type Snapshot } from '../nodeget/snapshot';
import type { Row } from '../terminal/table';
import { toJson } from '../values/json';
import { plural } from '../values/text';

/** What is stored and what is in force; nothing when the token cannot tell. */
function standing({ out }: Context, snapshot: Snapshot, namespace: string, rule: TypedRule) {
  const own = snapshot.get(namespace, rule.key);
  const global =
    own === undefined || namespace === GLOBAL ? snapshot.get(GLOBAL, rule.key) : undefined;
  if (own === HIDDEN || global === HIDDEN) return [];
  const inForce = effectiveOf(rule, global, namespace === GLOBAL ? undefined : own);
  const problem =
    inForce.invalid === undefined
      ? undefined
      : `${valueProblem(rule.type, { value: inForce.invalid })} ${rule.harm}`;
  return [{ namespace, rule, own: out.shown(namespace, rule.key, own), inForce, problem }];
}

type Standing = ReturnType<typeof standing>[number];

function asJson({ namespace, rule, own, inForce, problem }: Standing): object {
  return {
    namespace,
    name: rule.name,
    key: rule.key,
    value: own ?? null,
    effective: inForce.effective,
    source: inForce.source,
    problem,
  };
}

async function print({ out }: Context, snapshot: Snapshot, rows: Standing[]): Promise<void> {
  await out.table(
    [
      { title: 'namespace', least: 16 },
      { title: 'name' },
      { title: 'stored', least: 12 },
      { title: 'effective', least: 12 },
      { title: 'source' },
    ],
    rows.map(({ namespace, rule, own, inForce, problem }): Row => {
      const colour = problem ? 'red' : undefined;
      return [
        { text: agentName(snapshot, namespace) ?? namespace, piped: namespace },
        rule.name,
        own === undefined ? '' : { text: valueInWords(rule.type, own), piped: toJson(own), colour },
        { text: effectiveInWords(inForce), piped: String(inForce.effective ?? ''), colour },
        inForce.source,
      ];
    }),
  );
  for (const { namespace, rule, own, problem } of rows)
    if (problem && own !== undefined) out.warn(`${namespace}/${rule.key}: ${problem}`);
}

export async function get(context: Context, selection: Selection): Promise<void> {
  const selected = isSelecting(selection)
    ? await select(context, selection, { withLimits: true })
    : undefined;
  const snapshot = selected?.fleet.snapshot ?? (await context.snapshot());
  await snapshot.loadUnder(LIMIT_PREFIX, [GLOBAL]);
  const namespaces = selected?.agents.map(({ uuid }) => uuid) ?? [GLOBAL];
  const rules = LIMITS.filter(({ homeOnly }) => !selected || !homeOnly);
  const rows = namespaces.flatMap((namespace) =>
    rules.flatMap((rule) => standing(context, snapshot, namespace, rule)),
  );
  const unread = namespaces.length * rules.length - rows.length;
  if (unread > 0 && rows.length === 0) throw deniedRead('these limits');
  if (unread > 0)
    context.out.warn(`Left out ${plural(unread, 'limit')} that this token may not read.`);
  return context.out.wantsJson
    ? context.out.json(rows.map(asJson))
    : print(context, snapshot, rows);
}

async function change(
  context: Context,
  input: Selection & WriteOptions,
  rule: TypedRule,
  intentFor: (namespace: string) => Intent,
): Promise<void> {
  assertNoStrayFlags(input);
  if (!isSelecting(input)) {
    return void (await write(context, { intents: [intentFor(GLOBAL)], create: true }, input));
  }
  const { fleet, agents } = await selectToChange(context, input, { withLimits: true });
  const changes = await changeAgents(
    context,
    fleet,
    { intents: agents.map(({ uuid }) => intentFor(uuid)) },
    input,
  );
  if (changes.some(({ op }) => op === 'set') && fleet.snapshot.values(GLOBAL).has(rule.key)) {
    context.out.warn(
      `global sets ${rule.name} too. Current clean-up workers prefer an agent's limit, but the June 2026 one uses global's.`,
    );
  }
}

export function set(
  context: Context,
  input: Selection & WriteOptions & { name: string; duration: string },
): Promise<void> {
  const rule = limitNamed(input.name);
  if (rule.homeOnly && isSelecting(input) && input.validate !== false) {
    throw usageError(
      `${rule.key} has no effect on an agent: it belongs in global only.`,
      'Leave out the selection.',
    );
  }
  const reading = readChecked(rule, input.duration, input.validate);
  return change(context, input, rule, (namespace) => setTo(namespace, rule.key, reading));
}

export function unset(
  context: Context,
  input: Selection & WriteOptions & { name: string },
): Promise<void> {
  const rule = limitNamed(input.name);
  return change(context, input, rule, (namespace) => remove(namespace, rule.key));
}

export async function getSnapshotInterval(context: Context): Promise<void> {
  const snapshot = await context.snapshot();
  await snapshot.loadUnder(SNAPSHOT_INTERVAL.key, [GLOBAL]);
  const [row] = standing(context, snapshot, GLOBAL, SNAPSHOT_INTERVAL);
  if (!row) throw deniedRead(`${GLOBAL}/${SNAPSHOT_INTERVAL.key}`);
  return context.out.wantsJson ? context.out.json(asJson(row)) : print(context, snapshot, [row]);
}

export function setSnapshotInterval(
  context: Context,
  input: WriteOptions & { duration: string },
): Promise<unknown> {
  const reading = readChecked(SNAPSHOT_INTERVAL, input.duration, input.validate);
  return write(
    context,
    { intents: [setTo(GLOBAL, SNAPSHOT_INTERVAL.key, reading)], create: true },
    input,
  );
}

export function unsetSnapshotInterval(context: Context, input: WriteOptions): Promise<unknown> {
  return write(context, { intents: [remove(GLOBAL, SNAPSHOT_INTERVAL.key)] }, input);
}
