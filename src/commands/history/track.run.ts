import { FIELD } from '../../core/conventions/catalogue';
import { formatLocalTime, formatTime } from '../../core/conventions/dates';
import { isUuid } from '../../core/conventions/namespaces';
import { CliError, EXIT, errnoOf, reasonOf, usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import { at, sentences } from '../../core/messages';
import { isObject } from '../../core/values/json';
import type { Part } from '../../core/view';
import { messageOf } from '../../features/doctor/finding';
import { msg as planMsg } from '../../plan/messages';
import { type Change, pathOf } from '../../plan/model';
import { agentNames, loadHostNames, pathByName } from '../../plan/names';
import { changesAsJson, describeChanges } from '../../plan/view';
import type { Snapshot } from '../../server/snapshot';
import { record } from '../../state/history/record';
import type { Batch } from '../../state/tracking/changes';
import { track as compare } from '../../state/tracking/track';
import type { Handler } from '../define';
import { patternsFor } from '../scope';
import { msg } from './messages';
import { maskPrivate } from './private-values';
import type * as commands from './track';

/** What `doctor` would call an error among the new values. */
async function errorNotes(changes: Change[], snapshot: Snapshot): Promise<Message[]> {
  if (changes.length === 0) return [];
  const { keyFinding } = await import('../../features/doctor/key-checks');
  const current = new Map(
    changes.filter(({ op }) => op === 'set').map((change) => [pathOf(change), change]),
  );
  return [...current.values()].flatMap(({ namespace, key = '' }) => {
    const found = keyFinding(snapshot, namespace, key);
    if (found?.severity !== 'error') return [];
    const where = pathByName(snapshot, { namespace, key });
    return at(where, sentences(messageOf(found), found.fix && msg.howToFix({ fix: found.fix })));
  });
}

/** An agent whose namespace is gone still goes by the name that was in it. */
function namesIn({ changes }: Batch, snapshot: Snapshot): Record<string, string> {
  const names = agentNames(snapshot, changes);
  for (const { namespace, key, before } of changes) {
    const name =
      key === undefined && isUuid(namespace) && isObject(before) && before[FIELD.name.key];
    if (typeof name === 'string' && name !== '' && !snapshot.client.secrets.areIn(name))
      names[namespace] = name;
  }
  return names;
}

function remedy(id: string, changes: Change[]): Message {
  const count = changes.filter(({ not_kept }) => not_kept).length;
  const command = `ngkv undo ${id}`;
  if (count === 0) return msg.undoIt({ command });
  return sentences(msg.notKept({ count }), count < changes.length && msg.undoRest({ command }));
}

export const track: Handler<typeof commands.track> = async (session, input) => {
  const patterns = await patternsFor(session, input);
  const snapshot = await session.lockedSnapshot();
  const entries: (Batch & { id: string; names: Record<string, string> })[] = [];
  const notes: Message[] = [];
  try {
    const { batches, isFirst, isNewlyPartial, commit } = await session.progress(
      planMsg.reading,
      () => compare(snapshot, patterns),
    );
    await loadHostNames(
      snapshot,
      batches.flatMap(({ changes }) => changes),
    );
    for (const batch of batches) {
      const names = namesIn(batch, snapshot);
      const heading = {
        command: session.invocation.command,
        elsewhere: true,
        since: new Date(batch.since).toISOString(),
        names,
      };
      const { id, finish } = await record(snapshot.client, heading, batch.changes);
      await finish(batch.changes, true);
      entries.push({ ...batch, id, names });
    }
    commit();
    if (isFirst) session.tell(msg.started({ server: snapshot.client.name }));
    if (isNewlyPartial) notes.push(msg.partlyTracked);
  } catch (error) {
    if (error instanceof CliError || !errnoOf(error)) throw error;
    throw usageError(msg.cannotTrack({ reason: reasonOf(error) }), msg.setStateHome);
  }

  const changes = entries.flatMap((entry) => entry.changes);
  const now = snapshot.client.now();
  const parts = (format: (time: number) => string): Part[] =>
    entries.flatMap(({ id, since, changes: own, names }) => {
      const summary = msg.found({
        count: own.length,
        server: snapshot.client.name,
        from: format(since),
        to: format(now),
      });
      return [
        describeChanges(own.map(maskPrivate), names),
        {
          lines: [
            { prose: summary, indent: '' },
            { prose: remedy(id, own), indent: '' },
          ],
        },
      ];
    });
  return {
    json: () => ({
      server: snapshot.client.url,
      entries: entries.map(({ id, since }) => ({
        id,
        since: new Date(since).toISOString(),
        time: new Date(now).toISOString(),
      })),
      changes: changesAsJson(changes.map(maskPrivate)),
    }),
    parts: () => parts(formatLocalTime),
    piped: () => parts(formatTime),
    notes: [...notes, ...(await errorNotes(changes, snapshot))],
    exit: input.exitCode && changes.length > 0 ? EXIT.drift : 0,
  };
};
