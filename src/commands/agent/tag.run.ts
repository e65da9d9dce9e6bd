import { FIELD } from '../../core/conventions/catalogue';
import { type ListColumn, list as listOf } from '../../core/view';
import { type Group, groupAsJson, groupCell } from '../../features/fleet/groups';
import { msg as fleetMsg } from '../../features/fleet/messages';
import { isSelecting, type Selected } from '../../features/fleet/select';
import {
  brokenTagsNotes,
  countTags,
  newTag,
  noSuchTag,
  renameIntents,
} from '../../features/fleet/tags';
import type { Handler } from '../define';
import { selectAgents, selectToChange } from '../selecting';
import type { Session } from '../session';
import { msg } from './fields.messages';
import type * as commands from './tag';

/** Hidden tags would make a count wrong, or leave a tag half renamed. */
function checkTags(session: Session, { fleet, agents }: Selected): void {
  for (const { uuid } of agents) fleet.snapshot.need(uuid, FIELD.tags.key);
  brokenTagsNotes(agents).forEach(session.note);
}

const COLUMNS: ListColumn<Group>[] = [
  { title: fleetMsg.columnTitle({ name: 'tag' }), least: 16, cell: groupCell },
  {
    title: fleetMsg.columnTitle({ name: 'agents' }),
    align: 'right',
    cell: ({ agents }) => String(agents.length),
  },
];

export const list: Handler<typeof commands.list> = async (session, input) => {
  const selected = await selectAgents(session, input);
  checkTags(session, selected);
  const least = input.atLeast ?? 1;
  const tags = countTags(selected.agents).filter(({ agents }) => agents.length >= least);
  return {
    ...listOf(COLUMNS, tags, msg.noTags),
    json: () => tags.map((tag) => ({ tag: groupAsJson(tag), agents: tag.agents.length })),
  };
};

export const rename: Handler<typeof commands.rename> = async (session, input) => {
  const tag = newTag(input.new);
  const selected = await selectToChange(
    session,
    isSelecting(input) ? input : { ...input, all: true },
  );
  checkTags(session, selected);
  const intents = renameIntents(selected.agents, input.old, tag);
  if (intents.length === 0 && !input.allowEmpty) throw noSuchTag(selected.agents, input.old);
  // `tag list` is spared the code that writes.
  const { planForAgents } = await import('../writing/agent-plan');
  const { carryOut } = await import('../writing/carry-out');
  return carryOut(session, await planForAgents(session, selected.fleet, { intents }, input), input);
};
