import { CliError } from '../../core/errors';
import { common, sentences } from '../../core/messages';
import { mayHaveChanged } from '../../plan/steps';
import type { Client } from '../../server/client';
import { sameServer } from '../../server/endpoint';
import type { Snapshot } from '../../server/snapshot';
import { entries, type Reader, type Recorded, type UnusableEntry } from './entries';
import { msg } from './messages';
import { reverse } from './reverse';

/** A copy of a server shares its UUID, and one address can lead to many servers in turn. */
export async function placeOf(
  entry: Recorded,
  client: Client,
): Promise<'here' | 'other-address' | 'other-server'> {
  if (entry.server_uuid !== (await client.serverUuid())) return 'other-server';
  if (sameServer(entry.server, client.url)) return 'here';
  return entry.server_uuid === undefined ? 'other-server' : 'other-address';
}

export function assertFinished({ id, isRunning, command }: Recorded): void {
  if (!isRunning) return;
  throw new CliError('refused', msg.stillRunning({ id, command }), msg.waitForRun);
}

export function madeThroughOtherAddress(entry: Recorded, client: Client): CliError {
  return new CliError(
    'refused',
    msg.otherAddress({ id: entry.id, recorded: entry.server, current: client.url }),
    msg.useThatAddress({ command: `ngkv undo ${entry.id} --same-server` }),
  );
}

/**
 * Whether the point of an entry was an action, such as creating a token, which `undo` cannot take
 * back. A retirement has actions too, but its keys are worth restoring, so its entry says what
 * stays instead.
 */
export function isMainlyActions({ steps = [], irreversible, lasting }: Recorded): boolean {
  return irreversible === undefined && lasting === undefined && steps.some(mayHaveChanged);
}

/** Something newer than the write that plain `undo` would otherwise take back. */
type Obstacle = Recorded | UnusableEntry;

function blockedBy(obstacle: Obstacle, older: Recorded | undefined): CliError {
  const { id } = obstacle;
  const message =
    'why' in obstacle
      ? msg.newestUnusable({ id, why: obstacle.why })
      : msg.newestIrreversible({ id, command: obstacle.command });
  return new CliError(
    'refused',
    sentences(message, common.nothingChanged),
    older
      ? msg.undoOlder({ older: older.command, command: `ngkv undo ${older.id}` })
      : sentences(msg.noOlder, msg.seeHistory),
  );
}

/**
 * The write that plain `undo` means: this server's newest that was made from here and still stands.
 * It refuses rather than pass over something newer that it cannot read or take back.
 */
export async function newestWrite(snapshot: Snapshot, reader: Reader): Promise<Recorded> {
  const { client } = snapshot;
  const standsHere = async ({ changes }: Recorded): Promise<boolean> =>
    (await reverse(changes, snapshot)).intents.length > 0;
  let obstacle: Obstacle | undefined;
  const noteObstacle = (found: Obstacle): void => {
    obstacle ??= found;
  };
  for (const entry of entries(reader, noteObstacle)) {
    if (entry.undoes || entry.elsewhere || entry.undone === 'whole') continue;
    const place = await placeOf(entry, client);
    if (place === 'other-server') continue;
    if (isMainlyActions(entry)) {
      noteObstacle(entry);
      continue;
    }
    // A write through another address may have gone to a copy of this server, and an earlier undo
    // may have taken back all that it could. Either counts only if some of it is in force here.
    const isDoubtful = place === 'other-address' || entry.undone;
    if (isDoubtful && !(await standsHere(entry))) continue;
    if (obstacle) throw blockedBy(obstacle, entry);
    if (place === 'other-address') throw madeThroughOtherAddress(entry, client);
    return entry;
  }
  if (obstacle) throw blockedBy(obstacle, undefined);
  throw new CliError('not-found', msg.nothingToUndo({ server: client.name }), msg.seeHistory);
}
