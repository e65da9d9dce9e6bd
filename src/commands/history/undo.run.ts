import { formatTime } from '../../core/conventions/dates';
import { CliError, usageError } from '../../core/errors';
import { plural, showName, someOf } from '../../core/values/text';
// The entry of a retirement holds one of these messages.
import '../../features/retiring/messages';
import { type KeyChange, pathOf, touches } from '../../plan/model';
import { loadHostNames } from '../../plan/names';
import type { ScopeOptions } from '../../plan/scope';
import { MAY_ARRIVE_WITHIN } from '../../plan/steps';
import type { Client } from '../../server/client';
import { sameServer } from '../../server/endpoint';
import {
  assertFinished,
  isIrreversible,
  madeThroughOtherAddress,
  newestWrite,
  placeOf,
} from '../../state/history/choose';
import { entryWithId, type Recorded, skimEntries } from '../../state/history/entries';
import { withToken } from '../../state/history/own-token';
import { type KeyFilter, reverse } from '../../state/history/reverse';
import { stepsInBrief } from '../../state/history/summary';
import type { Handler } from '../define';
import type { Session } from '../session';
import { carryOut } from '../writing/carry-out';
import { prepare } from '../writing/prepare';
import { scopeIn } from './filter';
import type * as commands from './undo';

async function assertMadeHere(
  entry: Recorded,
  client: Client,
  isSameServer?: boolean,
): Promise<void> {
  const place = await placeOf(entry, client);
  if (place === 'other-address' && !isSameServer) throw madeThroughOtherAddress(entry, client);
  if (place !== 'other-server') return;
  const message = `${entry.id} was made on another server: ${entry.server}, with the UUID ${entry.server_uuid}.`;
  throw new CliError('refused', message, 'Choose that server with --context or --url.');
}

/**
 * A run that is still writing holds the turn. Waiting for it would undo a write that nobody has
 * seen yet.
 */
function assertNoneRunning(session: Session, url: string): void {
  for (const entry of skimEntries(session)) {
    if (!sameServer(entry.server, url) || entry.elsewhere) continue;
    assertFinished(entry);
    return;
  }
}

async function chosenKeys(
  session: Session,
  entry: Recorded,
  options: ScopeOptions,
): Promise<KeyFilter | undefined> {
  if (!options.only && !options.exclude) return undefined;
  const { hasKey } = await scopeIn(session, options, () => [entry]);
  if (entry.changes.some((change) => touches(change, hasKey))) return hasKey;
  throw new CliError(
    'not-found',
    `Nothing in ${entry.id} matches.`,
    `See it: ngkv history ${entry.id}`,
  );
}

function changedSince({ id, names }: Recorded, conflicts: KeyChange[]): CliError {
  return new CliError(
    'refused',
    `Cannot undo ${id}: ${plural(conflicts.length, 'key has', 'keys have')} changed since. Nothing was changed.`,
    `To take back the rest: ngkv undo ${id} --skip-changed. See the old values: ngkv history ${id}`,
    conflicts.map((change) => {
      const name = names?.[change.namespace];
      return name ? `${pathOf(change)} (${showName(name)})` : pathOf(change);
    }),
  );
}

/** What stays of an entry once its keys are restored. Refuses an entry that has no keys. */
function whatStays(entry: Recorded): string | undefined {
  if (!isIrreversible(entry)) return entry.irreversible ?? entry.lasting;
  const sentence = `Undo restores only keys and namespaces, so it cannot take this back: ${stepsInBrief(entry)}.`;
  if (entry.changes.length > 0) return sentence;
  throw new CliError(
    'refused',
    `${sentence} Nothing was changed.`,
    `See the entry: ngkv history ${entry.id}`,
  );
}

/**
 * Someone who has just been shown what others changed may expect plain `undo` to take that back.
 */
function newerTracked(session: Session, entry: Recorded): string | undefined {
  for (const each of skimEntries(session)) {
    if (each.id === entry.id) return undefined;
    if (each.elsewhere && !each.undone && sameServer(each.server, entry.server))
      return `This is your own write. For the newer change made elsewhere: ngkv undo ${each.id}`;
  }
  return undefined;
}

export const undo: Handler<typeof commands.undo> = async (session, input) => {
  const { only, exclude, sameServer: isSameServer, skipChanged } = input;
  const narrowing =
    (only && '--only') || (exclude && '--exclude') || (isSameServer && '--same-server');
  if (input.id === undefined && narrowing)
    throw usageError(`${narrowing} needs the entry's ID.`, 'Find it: ngkv history');
  const named = input.id === undefined ? undefined : entryWithId(input.id, session);
  if (named) assertFinished(named);
  else assertNoneRunning(session, (await session.client()).url);
  const snapshot = await session.snapshot();
  const { client } = snapshot;
  await Promise.all([client.serverUuid(), client.identity()]);
  const entry = named ?? (await newestWrite(snapshot, session));
  assertFinished(entry);
  await assertMadeHere(entry, client, isSameServer);
  const stays = whatStays(entry);

  const changes = await withToken(entry, client.connection.token);
  const isChosen = await chosenKeys(session, entry, { only, exclude });
  const [reversal] = await Promise.all([
    reverse(changes, snapshot, isChosen),
    loadHostNames(snapshot, changes),
  ]);
  const { intents, conflicts, left, unarrived } = reversal;
  if (conflicts.length > 0 && !skipChanged) throw changedSince(entry, conflicts);
  left.push(...conflicts.map((change) => `${pathOf(change)} is left alone: it has changed since.`));
  session.tell(`Undoing ${entry.id} of ${formatTime(Date.parse(entry.time))}: ${entry.command}`);
  for (const note of [...left, stays, named ? undefined : newerTracked(session, entry)])
    if (note) session.note(note);
  const mayArrive =
    unarrived.length > 0 && client.now() - Date.parse(entry.time) < MAY_ARRIVE_WITHIN;
  if (mayArrive) {
    session.note(
      `These writes got no answer and are not there now: ${someOf(unarrived)}. If one arrives late, undo again.`,
    );
  }

  const made = await prepare(
    session,
    snapshot,
    intents,
    { validate: false },
    {
      create: true,
      risks: () => [`undoes ${stays ? 'only the keys of ' : ''}${entry.id}`],
      // Undoing a move deletes the only copy, which must wait until the old one is back.
      inOrder: true,
    },
  );
  const isPartial = reversal.isPartial || mayArrive || isIrreversible(entry);
  const undoing = { undoes: entry.id, undoes_part: isPartial || undefined };
  return carryOut(session, made, input, { undoing, json: { undoes: entry.id, left } });
};
