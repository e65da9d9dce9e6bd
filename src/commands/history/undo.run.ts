import { keyChanges } from '../../changes/model';
import { formatTime } from '../../conventions/dates';
import { MINUTE } from '../../conventions/durations';
import { MARKER } from '../../conventions/namespaces';
import { CliError, usageError } from '../../errors';
import {
  assertFinished,
  madeThroughOtherAddress,
  newestWrite,
  placeOf,
} from '../../history/choose';
import { entries, entryWithId, type Recorded } from '../../history/entries';
import { withToken } from '../../history/own-token';
import { type Part, reverse } from '../../history/reverse';
import type { Client } from '../../nodeget/client';
import { sameServer } from '../../nodeget/endpoint';
import { plural, someOf } from '../../values/text';
import type { Handler } from '../define';
import { scopeFor } from '../scope';
import type { Session } from '../session';
import { carryOut, plan } from '../writing/carry-out';
import type * as commands from './undo';

/** For this long, a write that got no answer may still be on its way. */
const MAY_ARRIVE_WITHIN = 10 * MINUTE;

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

/** A run that is still writing holds the turn. Waiting for it would undo a write that nobody has seen yet. */
function assertNoneRunning(session: Session, url: string): void {
  for (const entry of entries({ surroundings: session.surroundings, note() {} })) {
    if (!sameServer(entry.server, url) || entry.elsewhere) continue;
    assertFinished(entry);
    return;
  }
}

async function chosenPart(
  session: Session,
  entry: Recorded,
  only: string[] | undefined,
): Promise<Part | undefined> {
  if (!only) return undefined;
  const inEntry = async (name: string) =>
    Object.entries(entry.names ?? {}).find(([, each]) => each === name)?.[0];
  const { hasKey } = await scopeFor(session, { only }, inEntry);
  const touched = entry.changes.flatMap((change) => [change, ...keyChanges(change)]);
  if (touched.some(({ namespace, key = MARKER }) => hasKey(namespace, key))) return hasKey;
  throw new CliError(
    'not-found',
    `Nothing in ${entry.id} matches --only.`,
    `See it: ngkv history ${entry.id}`,
  );
}

export const undo: Handler<typeof commands.undo> = async (session, input) => {
  if (input.id === undefined && (input.sameServer || input.only)) {
    throw usageError(
      `${input.only ? '--only' : '--same-server'} needs the entry's ID.`,
      'Find it: ngkv history',
    );
  }
  const named = input.id === undefined ? undefined : entryWithId(input.id, session);
  if (named) assertFinished(named);
  else assertNoneRunning(session, (await session.client()).url);
  const snapshot = await session.snapshot();
  const { client } = snapshot;
  await Promise.all([client.serverUuid(), client.identity()]);
  const entry = named ?? (await newestWrite(snapshot, session));
  assertFinished(entry);
  await assertMadeHere(entry, client, input.sameServer);

  const changes = await withToken(entry, client.connection.token);
  const reversal = await reverse(changes, snapshot, await chosenPart(session, entry, input.only));
  const { intents, conflicts, left, unarrived } = reversal;
  if (conflicts.length > 0) {
    throw new CliError(
      'refused',
      `Cannot undo ${entry.id}: ${plural(conflicts.length, 'key has', 'keys have')} changed since. Nothing was changed.`,
      `\`ngkv undo ${entry.id} --only NS/KEY\` takes back a part. See the old values: ngkv history ${entry.id}`,
      conflicts,
    );
  }
  session.tell(`Undoing ${entry.id} of ${formatTime(Date.parse(entry.time))}: ${entry.command}`);
  left.forEach(session.note);
  const mayArrive =
    unarrived.length > 0 && client.now() - Date.parse(entry.time) < MAY_ARRIVE_WITHIN;
  if (mayArrive) {
    session.note(
      `These writes got no answer and are not there now: ${someOf(unarrived)}. If one arrives late, undo again.`,
    );
  }

  const made = await plan(
    session,
    snapshot,
    intents,
    { validate: false },
    {
      create: true,
      risks: () => [`undoes ${entry.id}`],
      // Undoing a move deletes the only copy, which must wait until the old one is back.
      inOrder: true,
    },
  );
  const undoing = { undoes: entry.id, undoes_part: reversal.isPartial || mayArrive || undefined };
  return carryOut(session, made, input, { undoing, json: { undoes: entry.id, left } });
};
