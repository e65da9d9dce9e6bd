import { CliError } from '../../core/errors';
import type { Client } from '../../server/client';
import { sameServer } from '../../server/endpoint';
import type { Snapshot } from '../../server/snapshot';
import { entries, type Reader, type Recorded } from './entries';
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
  throw new CliError(
    'refused',
    `${id} is still being written (${command}); nothing was changed.`,
    'Wait for that run to end, or stop it with Ctrl-C.',
  );
}

export function madeThroughOtherAddress(entry: Recorded, client: Client): CliError {
  return new CliError(
    'refused',
    `${entry.id} was made through ${entry.server}, which has the same UUID as ${client.url}: ` +
      'it is this server or a copy of it. Nothing was changed.',
    `Undo it through that address or, if both lead to one server: ngkv undo ${entry.id} --same-server`,
  );
}

/**
 * The write that plain `undo` means: this server's newest that was made from here and still stands.
 */
export async function newestWrite(snapshot: Snapshot, reader: Reader): Promise<Recorded> {
  const { client } = snapshot;
  const standsHere = async ({ changes }: Recorded): Promise<boolean> =>
    (await reverse(changes, snapshot)).intents.length > 0;
  for (const entry of entries(reader)) {
    if (entry.undoes || entry.elsewhere || entry.undone === 'whole') continue;
    const place = await placeOf(entry, client);
    if (place === 'other-address' && (await standsHere(entry)))
      throw madeThroughOtherAddress(entry, client);
    // An undo that left a part behind is passed over, unless there is now more for it to take back.
    if (place === 'here' && (!entry.undone || (await standsHere(entry)))) return entry;
  }
  throw new CliError(
    'not-found',
    `There is nothing to undo on ${client.name}.`,
    'See what is recorded: ngkv history',
  );
}
