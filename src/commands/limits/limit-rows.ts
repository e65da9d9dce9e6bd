import type { TypedRule } from '../../core/conventions/catalogue';
import { valueProblem } from '../../core/conventions/checks';
import { harmOf } from '../../core/conventions/harm';
import { GLOBAL } from '../../core/conventions/namespaces';
import {
  type Effective,
  effectiveInWords,
  effectiveOf,
  isConflict,
  type StoredLimit,
} from '../../core/conventions/retention';
import { valueInWords } from '../../core/conventions/values';
import { inEnglish, type Message, uniqueMessages } from '../../core/language';
import { at, sentences } from '../../core/messages';
import { type Json, toJson } from '../../core/values/json';
import { showName } from '../../core/values/text';
import { type Cell, type ListColumn, type Part, stored, table } from '../../core/view';
import { nameFor } from '../../plan/names';
import { HIDDEN, type Snapshot } from '../../server/snapshot';
import { msg } from './messages';

/** What is stored for one limit in one namespace, and what is in force there. */
export interface LimitRow {
  namespace: string;
  rule: TypedRule;
  limit: StoredLimit;
  own?: Json;
  inForce: Effective;
  /** What is wrong with each stored value, by its namespace. */
  problems: [namespace: string, problem: Message][];
}

/** `undefined` when the token cannot tell. */
export function limitRow(
  snapshot: Snapshot,
  namespace: string,
  rule: TypedRule,
): LimitRow | undefined {
  const own = snapshot.get(namespace, rule.key);
  const global = snapshot.get(GLOBAL, rule.key);
  if (own === HIDDEN || (global === HIDDEN && own === undefined)) return undefined;
  const limit = {
    agent: namespace === GLOBAL ? undefined : own,
    global: global === HIDDEN ? undefined : global,
  };
  const problems = (
    [
      [namespace, limit.agent],
      [GLOBAL, limit.global],
    ] as const
  ).flatMap(([where, value]) => {
    const isSecret = snapshot.client.secrets.covers(where, rule.key, value);
    const problem = value !== undefined && valueProblem(rule.type, { value }, isSecret);
    if (!problem) return [];
    return [[where, sentences(problem, harmOf(rule, where, value).words)] as [string, Message]];
  });
  return { namespace, rule, limit, own, inForce: effectiveOf(rule, limit), problems };
}

export function limitAsJson({ namespace, rule, limit, own, inForce, problems }: LimitRow): object {
  return {
    namespace,
    name: rule.name,
    key: rule.key,
    value: stored(namespace, rule.key, own),
    effective: inForce.effective,
    source: inForce.source,
    ...(namespace !== GLOBAL && {
      global: stored(GLOBAL, rule.key, limit.global),
      conflict: isConflict(limit),
    }),
    problem: problems[0] && inEnglish(problems[0][1]),
  };
}

function storedCell(
  { rule, problems }: LimitRow,
  namespace: string,
  value: Json | undefined,
): Cell {
  if (value === undefined) return '';
  const colour = problems.some(([where]) => where === namespace) ? 'red' : undefined;
  return {
    text: valueInWords(rule.type, value),
    piped: toJson(value),
    colour,
    of: [{ namespace, key: rule.key, value }],
  };
}

function effectiveCell({ rule, limit, inForce, problems }: LimitRow): Cell {
  const piped = String(inForce.effective ?? '');
  const colour = problems.length > 0 ? 'red' : undefined;
  if (!isConflict(limit)) return { text: effectiveInWords(inForce), piped, colour };
  const other = effectiveInWords(effectiveOf(rule, limit, 'global'));
  return {
    text: msg.either({ one: effectiveInWords(inForce), other }),
    piped,
    colour: colour ?? 'yellow',
  };
}

export function limitTable(snapshot: Snapshot, rows: LimitRow[]): Part[] {
  const columns: ListColumn<LimitRow>[] = [
    {
      title: msg.namespaceTitle,
      least: 16,
      cell: ({ namespace }) => ({
        text: showName(nameFor(snapshot, namespace)),
        piped: namespace,
      }),
    },
    { title: msg.nameTitle, cell: ({ rule }) => rule.name },
    { title: msg.storedTitle, least: 12, cell: (row) => storedCell(row, row.namespace, row.own) },
    { title: msg.effectiveTitle, least: 22, cell: effectiveCell },
    { title: msg.sourceTitle, cell: ({ inForce }) => msg[inForce.source] },
  ];
  if (rows.some(({ namespace }) => namespace !== GLOBAL)) {
    columns.push({
      title: GLOBAL,
      least: 8,
      cell: (row) => storedCell(row, GLOBAL, row.limit.global),
    });
  }
  const notes = rows.flatMap(({ rule, problems }) =>
    problems.map(([where, problem]) => at(`${where}/${rule.key}`, problem)),
  );
  if (rows.some(({ limit }) => isConflict(limit))) notes.push(msg.conflict);
  return [table(columns, rows), ...uniqueMessages(notes).map((note) => ({ note }))];
}
