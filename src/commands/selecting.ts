import { plural } from '../core/values/text';
import { type Extent, Fleet, type Reach } from '../features/fleet/fleet';
import {
  assertChangeable,
  assertSelecting,
  type Needs,
  type Selected,
  type Selection,
  select,
} from '../features/fleet/select';
import type { InputOf } from './input';
import type { SELECTION_TO_CHANGE } from './options';
import type { Session } from './session';

type Flags = InputOf<{ options: typeof SELECTION_TO_CHANGE }>;
type NoFlag = 'agent' | 'halfRetired';
/** A selection as the options' definitions give it, so that a misspelt flag does not compile. */
type SelectionInput = Pick<Flags, Exclude<keyof Selection, NoFlag>> & Pick<Selection, NoFlag>;

export async function loadFleet(session: Session, reach: Reach, extent?: Extent): Promise<Fleet> {
  const snapshot = await session.snapshot();
  return session.progress('Reading agents', () => Fleet.load(snapshot, reach, extent));
}

async function selectFresh(
  session: Session,
  selection: SelectionInput,
  needs?: Needs,
): Promise<Selected> {
  const snapshot = await session.snapshot();
  return session.progress('Reading agents', () => select(snapshot, selection, needs));
}

/** For showing: with no selection, every agent. */
export async function selectAgents(
  session: Session,
  selection: SelectionInput,
  needs?: Needs,
): Promise<Selected> {
  const selected = await selectFresh(session, selection, needs);
  if (selected.illegible > 0) {
    session.note(
      `Left out ${plural(selected.illegible, 'agent')} whose metadata this token may not read.`,
    );
  }
  return selected;
}

/** For a change, the selection must be given, must be certain, and must find someone. */
export async function selectToChange(
  session: Session,
  selection: SelectionInput,
  needs?: Needs,
): Promise<Selected> {
  assertSelecting(selection);
  const selected = await selectFresh(session, selection, needs);
  assertChangeable(selected, selection);
  return selected;
}
