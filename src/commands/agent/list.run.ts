import { EXIT } from '../../core/errors';
import type { Part } from '../../core/view';
import { COST, columnNamed, DUE } from '../../features/fleet/columns';
import { costOrder } from '../../features/fleet/cost-comparison';
import { isSelecting } from '../../features/fleet/select';
import { sortAgents } from '../../features/fleet/sort';
import { agentAsJson, agentTable } from '../../features/fleet/view';
import type { Handler } from '../define';
import { selectAgents } from '../selecting';
import { msg } from './fields.messages';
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
  const names = input.columns?.split(',').map((name) => name.trim());
  const sort = input.sort ?? (input.due && DUE.name);
  const showsSeen = !input.quiet && !names && !session.showsRows;
  const { fleet, agents: selected } = await selectAgents(session, input, {
    reports: showsSeen ? ['seen'] : [],
    columns: [...(names ?? []), ...(sort ? [sort] : [])],
  });
  const { now } = fleet;
  const among = [
    ...new Map([...fleet.agents, ...selected].map((agent) => [agent.uuid, agent])).values(),
  ];
  const first = sort ? [columnNamed(sort, among)] : [];
  const order = first.includes(COST) ? costOrder(selected, fleet) : { by: first, notes: [] };
  order.notes.forEach(session.note);
  const agents = sort ? sortAgents(selected, now, ...order.by) : selected;
  if (input.reverse) agents.reverse();
  const chosen = names?.map((name) => columnNamed(name, among));
  const exit = input.exitCode && agents.length > 0 ? EXIT.drift : 0;

  const uuids = agents.map(({ uuid }) => uuid);
  if (input.quiet) return { json: () => uuids, parts: () => [{ lines: uuids }], exit };
  const unread = fleet.unread(agents).length;
  if (unread > 0) session.note(msg.partlyRead({ count: unread }));

  function parts(usual: string[]): Part[] {
    if (agents.length > 0)
      return [agentTable(agents, names ?? usual, now, { among, mayDrop: !names })];
    // From cron, anything at all on stderr is a mail.
    if (input.exitCode) return [];
    return [{ say: isSelecting(input) ? msg.noMatch : msg.noAgents }];
  }
  return {
    json: () => agents.map((agent) => agentAsJson(agent, now, { chosen })),
    parts: () => parts(FOR_TERMINAL),
    piped: () => parts(FOR_PIPE),
    exit,
  };
};
