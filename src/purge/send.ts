import { sendPhases } from '../changes/send';
import type { Context } from '../cli/context';
import type { CliError } from '../errors';
import type { Client } from '../nodeget/client';
import { deleteRowsBefore } from '../nodeget/tables';
import type { Purge } from './plan';

export function sendPurges(
  context: Context,
  client: Client,
  due: Purge[],
): Promise<CliError | undefined> {
  // One request at a time, since SQLite has one writer; and none twice, since the count would then be untrue.
  return sendPhases<Purge>(context, client, [
    {
      steps: due,
      lanes: 1,
      once: true,
      callFor(each) {
        const { method, params } = deleteRowsBefore(each, each.keepFrom as number);
        return client.call(method, params);
      },
      onReply(each, { result }) {
        each.deleted = (result as { deleted?: number } | undefined)?.deleted;
        return false;
      },
    },
  ]);
}
