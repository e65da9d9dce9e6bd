import { METADATA_PREFIX } from '../../conventions/catalogue';
import { EXIT } from '../../errors';
import type { Agent } from '../../fleet/agent';
import { keyCell } from '../../fleet/cells';
import { COLUMNS, cellOf, columnNamed, keyColumns } from '../../fleet/columns';
import { TO_PREPARE } from '../../fleet/fleet';
import { isSelecting } from '../../fleet/select';
import { sortAgents } from '../../fleet/sort';
import { agentAsJson, agentTable, sceneOf } from '../../fleet/view';
import { deniedRead } from '../../nodeget/read-errors';
import { plural } from '../../values/text';
import type { Part, Row } from '../../view/model';
import type { Handler } from '../define';
import { selectAgents } from '../selecting';
import type * as commands from './list';

const FOR_TERMINAL = ['name', 'id', 'region', 'tags', 'cost', 'expires', 'due', 'seen', 'note'];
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

export const list: Handler<typeof commands.list> = async (session, input) => {
  const { fleet, agents: selected } = await selectAgents(session, input, { reports: ['seen'] });
  const { now } = fleet;
  const among = [
    ...new Map([...fleet.agents, ...selected].map((agent) => [agent.uuid, agent])).values(),
  ];
  const agents = input.sort ? sortAgents(selected, now, columnNamed(input.sort, among)) : selected;
  if (input.reverse) agents.reverse();
  const names = input.columns?.split(',').map((name) => name.trim());
  const chosen = names?.map((name) => columnNamed(name, among));
  const exit = input.exitCode && agents.length > 0 ? EXIT.drift : 0;

  const uuids = agents.map(({ uuid }) => uuid);
  if (input.quiet) return { json: () => uuids, parts: () => [{ lines: uuids }], exit };
  const unread = fleet.unread(agents).length;
  if (unread > 0)
    session.note(`This token may not read all the metadata of ${plural(unread, 'agent')}.`);

  function parts(usual: string[]): Part[] {
    if (agents.length > 0)
      return [agentTable(agents, names ?? usual, now, { among, mayDrop: !names })];
    // From cron, anything at all on stderr is a mail.
    if (input.exitCode) return [];
    return [
      { say: isSelecting(input) ? 'No agent matches.' : `There are no agents. ${TO_PREPARE}` },
    ];
  }
  return {
    json: () => agents.map((agent) => agentAsJson(agent, now, chosen)),
    parts: () => parts(FOR_TERMINAL),
    piped: () => parts(FOR_PIPE),
    exit,
  };
};

export const get: Handler<typeof commands.get> = async (session, input) => {
  const { fleet, agents } = await selectAgents(
    session,
    { ...input, agent: [input.agent] },
    { reports: ['seen'] },
  );
  const agent = agents[0] as Agent;
  if (!fleet.snapshot.mayReadUnder(agent.uuid, METADATA_PREFIX))
    throw deniedRead(`the metadata of ${agent.uuid}`);
  const scene = sceneOf(agents, fleet.now);
  const others = COLUMNS.filter(({ key, isDerived }) => !key && !isDerived).map(
    (column): Row => [column.name, cellOf(column, agent, scene)],
  );
  const fields = keyColumns(agents).map(({ name, key }): Row => [name, keyCell(key, agent, scene)]);
  const rows = [...others.slice(0, 1), ...fields, ...others.slice(1)];
  return {
    json: () => agentAsJson(agent, fleet.now),
    parts: () => [{ columns: [{ title: '' }, { title: '', least: 36 }], rows }],
  };
};
