// Each operation of the screen as the command that it stands for.

import { FIELD } from '../../core/conventions/catalogue';
import type { Message } from '../../core/language';
import { shellWords } from '../../core/values/shell';
import type { View } from '../../core/view';
import { type Agent, labelOf } from '../../features/fleet/agent';
import { Fleet } from '../../features/fleet/fleet';
import type { FleetScreen } from '../../ui/screen/screen';
import type { TagChange } from '../../ui/screen/tag-dialog';
import { shortLabel } from '../agent/edit-label';
import type { EditInput } from '../agent/edit-one';
import type { Session } from '../session';
import { msg } from './messages';

/** The options of `agent edit` that hold for every change made on the screen that it opens. */
export type Flags = Pick<
  EditInput,
  'dryRun' | 'validate' | 'history' | 'timeZone' | 'expireFormat'
>;

export interface Job {
  title: Message;
  /** As the history records it. */
  command: string;
  /** Gives no view if the person left without a plan. */
  run(session: Session, flags: Flags): Promise<View | undefined>;
}

const PLAIN_NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u;

function namesOf({ style }: FleetScreen, agents: Agent[]): string[] {
  return agents.map((agent) => shortLabel(labelOf(agent), style.secrets));
}

/** With each agent's name where a person could have typed that, and otherwise its UUID. */
function commandFor(
  { listing, style }: FleetScreen,
  verb: string,
  agents: Agent[],
  option = '',
): string {
  const words = agents.map((agent) => {
    const name = labelOf(agent);
    const isTypeable = PLAIN_NAME.test(name) && !style.secrets.areIn(name);
    return isTypeable && listing.selected.fleet.called(name).length === 1 ? name : agent.uuid;
  });
  return `ngkv agent ${verb} ${shellWords(...words)} ${option}`.trim();
}

function inputFor(agents: Agent[], flags: Flags) {
  return { ...flags, agent: agents.map(({ uuid }) => uuid), fields: new Map<string, string>() };
}

function setting(agents: Agent[], change: object): Job['run'] {
  return async (session, flags) => {
    const { set } = await import('../agent/set.run');
    // Given `--expire-format`, `agent set` would convert the stored dates too.
    const input: object = { ...inputFor(agents, flags), expireFormat: undefined, ...change };
    return set(session, input as Parameters<typeof set>[1]);
  };
}

export function renewing(screen: FleetScreen, agents: Agent[]): Job {
  return {
    title: msg.renewing({ names: namesOf(screen, agents) }),
    command: commandFor(screen, 'renew', agents),
    run: async (session, flags) =>
      (await import('../agent/renew.run')).renew(
        session,
        inputFor(agents, flags),
        agents.length === 1,
      ),
  };
}

export function tagging(screen: FleetScreen, agents: Agent[], { tag, removes }: TagChange): Job {
  const change = { [removes ? 'removeTag' : 'addTag']: [tag] };
  return {
    title: msg.tagging({ names: namesOf(screen, agents), tag, removes }),
    command: commandFor(screen, 'set', agents, removes ? '--remove-tag …' : '--add-tag …'),
    run: setting(agents, change),
  };
}

/** Hides the agents, or shows them if all are hidden. */
export function hiding(screen: FleetScreen, agents: Agent[]): Job {
  const hides = !agents.every(({ values }) => values.get(FIELD.hidden.key));
  const change = { fields: new Map([[FIELD.hidden.key, String(hides)]]) };
  return {
    title: msg.hiding({ names: namesOf(screen, agents), hides }),
    command: commandFor(screen, 'set', agents, hides ? '--hidden' : '--no-hidden'),
    run: setting(agents, change),
  };
}

export function editing(screen: FleetScreen, agent: Agent, place?: Message): Job {
  return {
    title: msg.editing({ names: namesOf(screen, [agent]) }),
    command: commandFor(screen, 'edit', [agent]),
    async run(session, flags) {
      const { uuid } = agent;
      const [{ editOne }, { askForm }, fleet] = await Promise.all([
        import('../agent/edit-one'),
        import('../../ui/screen/form-dialog'),
        Fleet.load(await session.unlockedSnapshot(), {}, { only: [uuid] }),
      ]);
      const visit = { agent: fleet.find(uuid), place };
      return editOne(session, fleet, visit, inputFor([agent], flags), (form) =>
        askForm(screen, form),
      );
    },
  };
}

export function undoing(id: string, change: Message): Job {
  return {
    title: msg.undoing({ change }),
    command: `ngkv undo ${id}`,
    run: async (session, flags) =>
      (await import('../history/undo.run')).undo(session, { ...inputFor([], flags), id }),
  };
}
