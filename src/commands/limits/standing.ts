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
import { unique } from '../../core/values/collections';
import { type Json, toJson } from '../../core/values/json';
import { showName } from '../../core/values/text';
import { type Cell, type ListColumn, type Part, stored, table } from '../../core/view';
import { nameFor } from '../../plan/names';
import { HIDDEN, type Snapshot } from '../../server/snapshot';

/** What is stored for one limit in one namespace, and what is in force there. */
export interface Standing {
  namespace: string;
  rule: TypedRule;
  limit: StoredLimit;
  own?: Json;
  inForce: Effective;
  /** What is wrong with each stored value, by its namespace. */
  problems: [namespace: string, problem: string][];
}

/** `undefined` when the token cannot tell. */
export function standingOf(
  snapshot: Snapshot,
  namespace: string,
  rule: TypedRule,
): Standing | undefined {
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
    return [[where, `${problem} ${harmOf(rule, where, value).words}`] as [string, string]];
  });
  return { namespace, rule, limit, own, inForce: effectiveOf(rule, limit), problems };
}

export function standingAsJson({
  namespace,
  rule,
  limit,
  own,
  inForce,
  problems,
}: Standing): object {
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
    problem: problems[0]?.[1],
  };
}

function storedCell(
  { rule, problems }: Standing,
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

function effectiveCell({ rule, limit, inForce, problems }: Standing): Cell {
  const piped = String(inForce.effective ?? '');
  const colour = problems.length > 0 ? 'red' : undefined;
  if (!isConflict(limit)) return { text: effectiveInWords(inForce), piped, colour };
  const other = effectiveInWords(effectiveOf(rule, limit, 'global'));
  return { text: `${effectiveInWords(inForce)} or ${other}`, piped, colour: colour ?? 'yellow' };
}

export function standingParts(snapshot: Snapshot, rows: Standing[]): Part[] {
  const columns: ListColumn<Standing>[] = [
    {
      title: 'namespace',
      least: 16,
      cell: ({ namespace }) => ({
        text: showName(nameFor(snapshot, namespace)),
        piped: namespace,
      }),
    },
    { title: 'name', cell: ({ rule }) => rule.name },
    { title: 'stored', least: 12, cell: (row) => storedCell(row, row.namespace, row.own) },
    { title: 'effective', least: 22, cell: effectiveCell },
    { title: 'source', cell: ({ inForce }) => inForce.source },
  ];
  if (rows.some(({ namespace }) => namespace !== GLOBAL)) {
    columns.push({
      title: 'global',
      least: 8,
      cell: (row) => storedCell(row, GLOBAL, row.limit.global),
    });
  }
  const notes = rows.flatMap(({ rule, problems }) =>
    problems.map(([where, problem]) => `${where}/${rule.key}: ${problem}`),
  );
  if (rows.some(({ limit }) => isConflict(limit))) {
    notes.push(
      "Where an agent's limit conflicts with global's, either may apply: current clean-up workers " +
        "use the agent's, and that of June 2026 uses global's.",
    );
  }
  return [table(columns, rows), ...unique(notes).map((note) => ({ note }))];
}
