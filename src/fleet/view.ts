import { isAgentField, ruleNamed } from '../conventions/catalogue';
import { holdsSecret } from '../conventions/secrets';
import { escapeControls } from '../values/text';
import { type ListColumn, type Part, stored, table } from '../view/model';
import { type Agent, labelOf } from './agent';
import type { Scene } from './cells';
import { type AgentColumn, COLUMNS, cellOf, columnNamed } from './columns';

const IN_JSON = COLUMNS.filter(({ isDerived }) => !isDerived);
/** A name of this many characters fits its column even in Chinese. */
const NEVER_CUT = { ascii: 16, other: 8 };

/** An agent for `--json`: the chosen columns, or else all that is known, with `null` for what is absent. */
export function agentAsJson(
  agent: Agent,
  now: number,
  chosen?: AgentColumn[],
): Record<string, unknown> {
  const { uuid, values } = agent;
  const json: Record<string, unknown> = {};
  for (const { name, key, value } of chosen ?? IN_JSON) {
    json[name] = key ? stored(uuid, key, values.get(key)) : (value(agent, now) ?? null);
  }
  if (chosen) return json;
  for (const [key, value] of values)
    if (isAgentField(key) && !ruleNamed(key)) json[key] = stored(uuid, key, value);
  return json;
}

export function sceneOf(agents: readonly Agent[], now: number): Scene {
  const isEnough = new Set(agents.map(({ uuid }) => uuid.slice(0, 8))).size === agents.length;
  return { now, idLength: isEnough ? 8 : 36 };
}

/** Whether each agent can be typed back from its name as a table shows it, however narrow. */
function namesSuffice(agents: readonly Agent[]): boolean {
  const labels = agents.map(labelOf);
  const isShownWhole = (label: string, i: number): boolean =>
    label === agents[i]?.uuid ||
    (label.length <= (/^[ -~]*$/.test(label) ? NEVER_CUT.ascii : NEVER_CUT.other) &&
      label === escapeControls(label).trim() &&
      !holdsSecret(label));
  return new Set(labels).size === labels.length && labels.every(isShownWhole);
}

export interface TableOptions {
  /** Those among which a third party's key is sought, and from which the listed must be told apart. */
  among?: readonly Agent[];
  /** The user did not choose these columns, so a narrow terminal may do without some. */
  mayDrop?: boolean;
}

export function agentColumns(
  names: string[],
  now: number,
  { among = [], mayDrop }: TableOptions = {},
): ListColumn<Agent>[] {
  const scene = sceneOf(among, now);
  return names.map((title) => {
    const column = columnNamed(title, among);
    const isKept = !mayDrop || (title === 'id' && !namesSuffice(among));
    const dispensable = isKept ? undefined : column.layout?.dispensable;
    return { title, ...column.layout, dispensable, cell: (agent) => cellOf(column, agent, scene) };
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
