import type { Context } from '../cli/context';
import { METADATA_PREFIX } from '../conventions/catalogue';
import { fieldsOf, keyOfField, sortAgents, thirdPartyKeys } from '../fleet/agent';
import { TO_PREPARE } from '../fleet/fleet';
import { isSelecting, type Selection, select } from '../fleet/select';
import { agentAsJson, agentColumns, fieldCell, printAgents } from '../fleet/view';
import { deniedRead } from '../nodeget/snapshot';
import { plural } from '../values/text';

const FOR_TERMINAL = ['name', 'id', 'region', 'tags', 'cost', 'expires', 'due', 'note'];
const FOR_PIPE = [
  'uuid',
  'name',
  'tags',
  'region',
  'price',
  'price_unit',
  'price_cycle',
  'expire_time',
  'hidden',
];

const SORTED_AS = new Map(Object.entries({ due: 'expires', cost: 'price' }));

interface Input extends Selection {
  sort?: string;
  reverse?: boolean;
  columns?: string;
  quiet?: boolean;
}

export async function list(context: Context, input: Input): Promise<void> {
  const { out } = context;
  const { fleet, agents: selected } = await select(context, input);
  const sortKey = (name: string): string =>
    ['uuid', 'state'].includes(name)
      ? name
      : keyOfField(SORTED_AS.get(name) ?? name, thirdPartyKeys(fleet.agents), ['uuid', 'state']);
  const agents = input.sort ? sortAgents(selected, [sortKey(input.sort)]) : selected;
  if (input.reverse) agents.reverse();
  const chosen = input.columns?.split(',').map((name) => name.trim());
  const columns = agentColumns(
    out,
    chosen ? [...fleet.agents, ...agents] : [],
    chosen ?? (out.isTerminal ? FOR_TERMINAL : FOR_PIPE),
    !chosen,
  );

  const uuids = agents.map(({ uuid }) => uuid);
  if (input.quiet) return out.wantsJson ? out.json(uuids) : out.lines(uuids);
  const unread = fleet.unread(agents).length;
  if (unread > 0)
    out.warn(`This token may not read all the metadata of ${plural(unread, 'agent')}.`);
  if (out.wantsJson) return out.json(agents.map((agent) => agentAsJson(out, agent)));
  if (agents.length === 0)
    out.note(isSelecting(input) ? 'No agent matches.' : `There are no agents. ${TO_PREPARE}`);
  await printAgents(out, agents, columns);
}

export async function get(
  context: Context,
  input: { agent: string; deleted?: boolean },
): Promise<void> {
  const { out } = context;
  const { fleet, agents } = await select(context, { ...input, agent: [input.agent] });
  for (const agent of agents) {
    if (!fleet.snapshot.mayReadUnder(agent.uuid, METADATA_PREFIX))
      throw deniedRead(`the metadata of ${agent.uuid}`);
    if (out.wantsJson) return out.json(agentAsJson(out, agent));
    const fields = fieldsOf(agents);
    await out.table(
      [{ title: '' }, { title: '', least: 36 }],
      [
        ['uuid', agent.uuid],
        ...fields.map(({ name, key }) => [name, fieldCell(out, agent, key)]),
        ['state', agent.state],
      ],
    );
  }
}
