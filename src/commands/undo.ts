import type { Change, WriteOptions } from '../changes/model';
import { write } from '../changes/write';
import type { Context } from '../cli/context';
import { formatTime } from '../conventions/dates';
import { CliError } from '../errors';
import { entries, entryWithId } from '../history/entries';
import { type Entry, swapText, tokenPlaceholder } from '../history/entry';
import { reverse } from '../history/reverse';
import { sameServer, secretOf } from '../nodeget/endpoint';
import { plural } from '../values/text';

function newestWrite(isHere: (entry: Entry) => boolean, warn: (text: string) => void, server: string): Entry {
  for (const entry of entries(warn)) if (isHere(entry) && !entry.undone && !entry.undoes) return entry;
  throw new CliError('not-found', `There is nothing to undo on ${server}.`, 'See what is recorded: ngkv history');
}

/** A value that held the writer's own token is whole again only for that token. */
function withToken(entry: Entry, tokenKey: string, token: string): Change[] {
  return entry.changes.map((change) => {
    const whole = swapText(change, tokenPlaceholder(entry.id), secretOf(token));
    if (whole === change || entry.token_key === tokenKey) return whole;
    const message = `${entry.id} changed a value that holds the token it was made with, which the history does not keep.`;
    throw new CliError('denied', message, `Undo it with the token whose key is ${entry.token_key}.`);
  });
}

export async function undo(context: Context, { id, ...options }: WriteOptions & { id?: string }): Promise<void> {
  const { out } = context;
  const warn = (text: string): void => out.warn(text);
  const named = id === undefined ? undefined : entryWithId(id, warn);
  const snapshot = await context.snapshot();
  const { client } = snapshot;
  const [{ info }, uuid] = await Promise.all([client.identity(), client.serverUuid()]);
  // A copy of a server shares its UUID, and one address can lead to many servers in turn: both must agree.
  const isHere = (entry: Entry): boolean =>
    sameServer(entry.server, client.connection.endpoint.url) && entry.server_uuid === uuid;

  const entry = named ?? newestWrite(isHere, warn, client.name);
  if (!isHere(entry)) {
    const message = `${entry.id} was made on another server: ${entry.server}, with the UUID ${entry.server_uuid}.`;
    throw new CliError('refused', message, 'Choose that server with --context or --url.');
  }
  const { intents, conflicts, left } = await reverse(
    withToken(entry, info.token_key, client.connection.token),
    snapshot,
  );
  if (conflicts.length > 0) {
    const message = `Cannot undo ${entry.id}: ${plural(conflicts.length, 'key has', 'keys have')} changed since. Nothing was changed.`;
    throw new CliError('refused', message, `See the old values: ngkv history ${entry.id}`, conflicts);
  }
  if (!out.wantsJson) out.note(`Undoing ${entry.id} of ${formatTime(Date.parse(entry.time))}: ${entry.command}`);
  left.forEach(warn);
  const request = { intents, snapshot, create: true, undoes: entry.id, risk: () => `undoes ${entry.id}` };
  await write(context, request, { ...options, validate: false });
}
