import { Fleet, type Inclusion, type LoadOptions } from '../features/fleet/fleet';
import { msg } from '../features/fleet/messages';
import {
  assertChangeable,
  assertSelecting,
  type Selected,
  type Selection,
  type SelectOptions,
  select,
} from '../features/fleet/select';
import type { InputOf } from './input';
import type { SELECTION_TO_CHANGE } from './options';
import type { Session } from './session';

type Flags = InputOf<{ options: typeof SELECTION_TO_CHANGE }>;
type NoFlag = 'agent' | 'halfRetired';
/** A selection as the options' definitions give it, so that a misspelt flag does not compile. */
type SelectionInput = Pick<Flags, Exclude<keyof Selection, NoFlag>> & Pick<Selection, NoFlag>;

export async function loadFleet(
  session: Session,
  include: Inclusion,
  options?: LoadOptions,
): Promise<Fleet> {
  const snapshot = await session.snapshot();
  return session.progress(msg.reading, () => Fleet.load(snapshot, include, options));
}

async function selectFresh(
  session: Session,
  selection: SelectionInput,
  options?: SelectOptions,
): Promise<Selected> {
  const snapshot = await session.snapshot();
  const selected = await session.progress(msg.reading, () => select(snapshot, selection, options));
  selected.notes.forEach(session.note);
  return selected;
}

/** For showing: with no selection, every agent. */
export async function selectAgents(
  session: Session,
  selection: SelectionInput,
  options?: SelectOptions,
): Promise<Selected> {
  const selected = await selectFresh(session, selection, options);
  if (selected.unreadable > 0) session.note(msg.leftOut({ count: selected.unreadable }));
  return selected;
}

/** For a change, the selection must be given, must be certain, and must find someone. */
export async function selectToChange(
  session: Session,
  selection: SelectionInput,
  options?: SelectOptions,
): Promise<Selected> {
  assertSelecting(selection);
  const selected = await selectFresh(session, selection, options);
  assertChangeable(selected, selection);
  return selected;
}
