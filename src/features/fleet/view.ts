import { FIELD, isAgentField, isPrivate, ruleNamed } from '../../core/conventions/catalogue';
import { holdsSecret, MASK } from '../../core/conventions/secret-signs';
import { type ListColumn, type Part, stored, table } from '../../core/view';
import { type Agent, labelOf, nameOf } from './agent';
import type { CellContext } from './cells';
import { type AgentColumn, COLUMNS, cellOf, columnNamed } from './columns';
import { msg } from './messages';

const IN_JSON = COLUMNS.filter(({ isDerived }) => !isDerived);
/** A name's column is never cut to less than this. */
const NEVER_CUT = 16;
/** What a keyboard can give, as it looks, and a command takes for a name: no flag and no UUID. */
const TYPEABLE = /^(?!-|[\da-f]{8}[\da-f-]*$)[\p{L}\p{N}!-~]+( [\p{L}\p{N}!-~]+)*$/iu;

/**
 * An agent for `--json`: the chosen columns, or else all that is known, with `null` for what is
 * absent. People keep passwords in private keys, so those are masked unless they are asked for.
 */
export function agentAsJson(
  agent: Agent,
  now: number,
  { chosen, withPrivate }: { chosen?: AgentColumn[]; withPrivate?: boolean } = {},
): Record<string, unknown> {
  const { uuid, values } = agent;
  const isAskedFor = withPrivate || chosen !== undefined;
  const isMark = (key: string): boolean =>
    key === FIELD.noRenew.key && typeof values.get(key) === 'boolean';
  const valueAt = (key: string): unknown =>
    !isAskedFor && values.has(key) && isPrivate(uuid, key) && !isMark(key)
      ? MASK
      : stored(uuid, key, values.get(key));
  const json: Record<string, unknown> = {};
  for (const { name, key, value } of chosen ?? IN_JSON) {
    json[name] = key ? valueAt(key) : (value(agent, now) ?? null);
  }
  if (chosen) return json;
  for (const key of values.keys())
    if (isAgentField(key) && !ruleNamed(key)) json[key] = valueAt(key);
  return json;
}

export function cellContext(agents: readonly Agent[], now: number): CellContext {
  function isEnough(length: number): boolean {
    const ids = new Set(agents.map(({ uuid }) => uuid.slice(0, length)));
    const isAnothersId = (agent: Agent, label = labelOf(agent)): boolean =>
      ids.has(label) && !agent.uuid.startsWith(label);
    return ids.size === agents.length && !agents.some((agent) => isAnothersId(agent));
  }
  // A UUID is cut only where one of its groups ends.
  return { now, idLength: [8, 13, 18, 23].find(isEnough) ?? 36 };
}

function isTypeable(label: string): boolean {
  const widest = label.length + label.replace(/[ -~]/g, '').length;
  const isPlain = label === label.normalize('NFKC') && !/\p{DI}/u.test(label);
  return widest <= NEVER_CUT && TYPEABLE.test(label) && isPlain && !holdsSecret(label);
}

/** Whether each agent can be typed back from its name as a table shows it, however narrow. */
function namesSuffice(agents: readonly Agent[]): boolean {
  const labels = agents.map(labelOf);
  const isTypedBack = (label: string, i: number): boolean =>
    isTypeable(label) || (label === agents[i]?.uuid && nameOf(agents[i]) === undefined);
  return new Set(labels).size === labels.length && labels.every(isTypedBack);
}

export interface TableOptions {
  /**
   * Those among which a third party's key is sought, and from which the listed must be told apart.
   */
  among?: readonly Agent[];
  /** The user did not choose these columns, so a narrow terminal may do without some. */
  mayDrop?: boolean;
}

export function agentColumns(
  names: string[],
  now: number,
  { among = [], mayDrop }: TableOptions = {},
): ListColumn<Agent>[] {
  const context = cellContext(among, now);
  return names.map((name) => {
    const column = columnNamed(name, among);
    const title = msg.columnTitle({ name });
    const isKept = !mayDrop || (column.standsInForName && !namesSuffice(among));
    const dispensable = isKept ? undefined : column.layout?.dispensable;
    return {
      title,
      ...column.layout,
      dispensable,
      cell: (agent) => cellOf(column, agent, context),
    };
  });
}

export function agentTable(
  agents: readonly Agent[],
  names: string[],
  now: number,
  options?: TableOptions,
): Part {
  return table(agentColumns(names, now, { among: agents, ...options }), agents);
}
