import { CliError } from '../../core/errors';
import type { Message } from '../../core/language';
import { sentences } from '../../core/messages';
import { readDatabase, readSqliteFile } from '../../features/shrink/database';
import { msg } from '../../features/shrink/messages';
import { planShrink, wasBusy } from '../../features/shrink/plan';
import { planActions } from '../../plan/model';
import type { Handler } from '../define';
import { carryOut } from '../writing/carry-out';
import type * as commands from './limits';

const ON_POSTGRES = "psql -d DATABASE -c 'VACUUM FULL'";

function outcome(server: string, before: number, after?: number): Message {
  if (after === undefined) return msg.unmeasured({ server });
  const size =
    after < before
      ? msg.shrunk({ server, before, after })
      : msg.noSmaller({ server, bytes: after });
  return sentences(size, msg.logEmptied);
}

export const shrink: Handler<typeof commands.shrink> = async (session, input) => {
  const snapshot = await session.snapshot();
  const { client } = snapshot;
  const server = client.name;
  const { type, file } = await readDatabase(client);
  const json = {
    database: type,
    bytes_before: file?.bytes ?? null,
    bytes_free: file?.freeBytes ?? null,
    bytes_after: null,
  };
  if (!file) {
    const plan = planActions(snapshot, []);
    if (type === 'postgres') plan.notes.push(msg.onPostgres({ command: ON_POSTGRES }));
    return carryOut(session, plan, input, { json, idle: msg.onlySqlite({ server, type }) });
  }

  const plan = planShrink(snapshot, file);
  const footer = [msg.size({ bytes: file.bytes, freeBytes: file.freeBytes })];
  // No data changes, so an entry in the history would only stand in the way of `undo`.
  const report = await carryOut(session, plan, { ...input, history: false }, { json, footer });
  if (input.dryRun) return report;
  if (wasBusy(plan)) throw new CliError('partial', msg.busy({ server }), msg.tryLater);
  // The work is done, so a failure to measure it is no failure of the command.
  const after = await readSqliteFile(client).catch(() => undefined);
  return {
    ...report,
    json: (notes) => ({ ...(report.json(notes) as object), bytes_after: after?.bytes ?? null }),
    parts: () => [{ say: outcome(server, file.bytes, after?.bytes) }],
  };
};
