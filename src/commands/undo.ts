import type { WriteOptions } from '../changes/model';
import { write } from '../changes/write';
import type { Context } from '../cli/context';
import { formatTime } from '../conventions/dates';
import { CliError } from '../errors';
import { entries, entryWithId } from '../history/entries';
import type { Entry } from '../history/entry';
import { withToken } from '../history/own-token';
import { reverse } from '../history/reverse';
import { sameServer } from '../nodeget/endpoint';
import { plural } from '../values/text';

function newestWrite(
  isHere: (entry: Entry) => boolean,
  warn: (text: string) => void,
  server: string,
): Entry {
  for (const entry of entries(warn))
    if (isHere(entry) && !entry.undone && !entry.undoes) return entry;
  throw new CliError(
    'not-found',
    `There is nothing to undo on ${server}.`,
    'See what is recorded: ngkv history',
  );
}

export async function undo(
  context: Context,
  { id, ...options }: WriteOptions & { id?: string },
): Promise<void> {
  const { out } = context;
  const warn = (text: string): void => out.warn(text);
  const named = id === undefined ? undefined : entryWithId(id, warn);
  const snapshot = await context.snapshot();
  const { client } = snapshot;
  const [uuid] = await Promise.all([client.serverUuid(), client.identity()]);
  // A copy of a server shares its UUID, and one address can lead to many servers in turn: both must agree.
  const isHere = (entry: Entry): boolean =>
    sameServer(entry.server, client.connection.endpoint.url) && entry.server_uuid === uuid;

  const entry = named ?? newestWrite(isHere, warn, client.name);
  if (!isHere(entry)) {
    const message = `${entry.id} was made on another server: ${entry.server}, with the UUID ${entry.server_uuid}.`;
    throw new CliError('refused', message, 'Choose that server with --context or --url.');
  }
  const { intents, conflicts, left } = await reverse(
    withToken(entry, client.connection.token),
    snapshot,
  );
  if (conflicts.length > 0) {
    const message = `Cannot undo ${entry.id}: ${plural(conflicts.length, 'key has', 'keys have')} changed since. Nothing was changed.`;
    throw new CliError(
      'refused',
      message,
      `See the old values: ngkv history ${entry.id}`,
      conflicts,
    );
  }
  if (!out.wantsJson)
    out.note(`Undoing ${entry.id} of ${formatTime(Date.parse(entry.time))}: ${entry.command}`);
  left.forEach(warn);
  const request = {
    intents,
    snapshot,
    create: true,
    undoes: entry.id,
    risk: () => `undoes ${entry.id}`,
    report: { undoes: entry.id, left },
  };
  await write(context, request, { ...options, validate: false });
}
