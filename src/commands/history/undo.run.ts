import { formatTime } from '../../core/conventions/dates';
import { CliError, usageError } from '../../core/errors';
import { inEnglish, type Text } from '../../core/language';
import { common, sentences, verbatim } from '../../core/messages';
import { showName } from '../../core/values/text';
import { type KeyChange, pathOf, risk, touches } from '../../plan/model';
import { loadHostNames } from '../../plan/names';
import type { ScopeOptions } from '../../plan/scope';
import { MAY_ARRIVE_WITHIN } from '../../plan/steps';
import type { Client } from '../../server/client';
import { sameServer } from '../../server/endpoint';
import {
  assertFinished,
  isMainlyActions,
  madeThroughOtherAddress,
  newestWrite,
  placeOf,
} from '../../state/history/choose';
import { entryWithId, type Recorded, skimEntries } from '../../state/history/entries';
import { irreversiblePart } from '../../state/history/irreversible';
import { withToken } from '../../state/history/own-token';
import { type KeyFilter, reverse } from '../../state/history/reverse';
import { stepsInBrief } from '../../state/history/summary';
import type { Handler } from '../define';
import type { Session } from '../session';
import { carryOut } from '../writing/carry-out';
import { prepare } from '../writing/prepare';
import { scopeIn } from './filter';
import { msg } from './messages';
import type * as commands from './undo';

async function assertMadeHere(
  entry: Recorded,
  client: Client,
  isSameServer?: boolean,
): Promise<void> {
  const place = await placeOf(entry, client);
  if (place === 'other-address' && !isSameServer) throw madeThroughOtherAddress(entry, client);
  if (place !== 'other-server') return;
  const message = msg.otherServer({ id: entry.id, server: entry.server, uuid: entry.server_uuid });
  throw new CliError('refused', message, msg.chooseServer);
}

/**
 * A run that is still writing holds the lock. Waiting for it would undo a write that nobody has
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
    msg.nothingMatches({ id: entry.id }),
    msg.seeEntry({ command: `ngkv history ${entry.id}` }),
  );
}

function changedSince({ id, names }: Recorded, conflicts: KeyChange[]): CliError {
  return new CliError(
    'refused',
    msg.changedSince({ id, count: conflicts.length }),
    sentences(
      msg.undoRest({ command: `ngkv undo ${id} --skip-changed` }),
      msg.seeOldValues({ command: `ngkv history ${id}` }),
    ),
    conflicts.map((change) => {
      const name = names?.[change.namespace];
      return name ? `${pathOf(change)} (${showName(name)})` : pathOf(change);
    }),
  );
}

/** What stays of an entry once its keys are restored. Refuses an entry that has no keys. */
function whatStays(entry: Recorded): Text | undefined {
  if (!isMainlyActions(entry)) return irreversiblePart(entry);
  const sentence = msg.onlyKeys({ steps: stepsInBrief(entry) });
  if (entry.changes.length > 0) return sentence;
  throw new CliError(
    'refused',
    sentences(sentence, common.nothingChanged),
    msg.seeEntry({ command: `ngkv history ${entry.id}` }),
  );
}

/**
 * Someone who has just been shown what others changed may expect plain `undo` to take that back.
 */
function newerTracked(session: Session, entry: Recorded): Text | undefined {
  for (const each of skimEntries(session)) {
    if (each.id === entry.id) return undefined;
    if (each.elsewhere && !each.undone && sameServer(each.server, entry.server))
      return msg.newerElsewhere({ command: `ngkv undo ${each.id}` });
  }
  return undefined;
}

export const undo: Handler<typeof commands.undo> = async (session, input) => {
  const { only, exclude, sameServer: isSameServer, skipChanged } = input;
  const narrowing =
    (only && '--only') || (exclude && '--exclude') || (isSameServer && '--same-server');
  if (input.id === undefined && narrowing)
    throw usageError(msg.needsId({ option: narrowing }), msg.findId);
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
  if (!changes)
    throw new CliError(
      'denied',
      msg.needsSameToken({ id: entry.id }),
      msg.useSameToken({ key: entry.token_key }),
    );
  const isChosen = await chosenKeys(session, entry, { only, exclude });
  const [reversal] = await Promise.all([
    reverse(changes, snapshot, isChosen),
    loadHostNames(snapshot, changes),
  ]);
  const { intents, conflicts, left, unarrived } = reversal;
  if (conflicts.length > 0 && !skipChanged) throw changedSince(entry, conflicts);
  left.push(...conflicts.map((change) => msg.leftChanged({ path: pathOf(change) })));
  session.tell(
    msg.undoing({ id: entry.id, time: formatTime(Date.parse(entry.time)), command: entry.command }),
  );
  for (const note of [...left, stays, named ? undefined : newerTracked(session, entry)])
    if (note) session.note(verbatim(note));
  const mayArrive =
    unarrived.length > 0 && client.now() - Date.parse(entry.time) < MAY_ARRIVE_WITHIN;
  if (mayArrive) session.note(msg.mayArrive({ paths: unarrived }));

  const made = await prepare(
    session,
    snapshot,
    intents,
    { validate: false },
    {
      create: true,
      risks: () => [risk('undo', (stays ? msg.undoesKeys : msg.undoesAll)({ id: entry.id }))],
      // Undoing a move deletes the only copy, which must wait until the old one is back.
      inOrder: true,
    },
  );
  const isPartial = reversal.isPartial || mayArrive || isMainlyActions(entry);
  const undoing = { undoes: entry.id, undoes_part: isPartial || undefined };
  return carryOut(session, made, input, {
    undoing,
    json: { undoes: entry.id, left: left.map(inEnglish) },
  });
};
