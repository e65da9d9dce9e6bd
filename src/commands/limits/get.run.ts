import { LIMIT_PREFIX, LIMITS } from '../../core/conventions/catalogue';
import { GLOBAL } from '../../core/conventions/namespaces';
import { isSelecting } from '../../features/fleet/select';
import { deniedRead } from '../../server/read-errors';
import type { Handler } from '../define';
import { selectAgents } from '../selecting';
import { limitAsJson, limitRow, limitTable } from './limit-rows';
import type * as commands from './limits';
import { msg } from './messages';

export const get: Handler<typeof commands.get> = async (session, input) => {
  const selected = isSelecting(input)
    ? await selectAgents(session, input, { withLimits: true })
    : undefined;
  const snapshot = selected?.fleet.snapshot ?? (await session.snapshot());
  await snapshot.loadUnder(LIMIT_PREFIX, [GLOBAL]);
  const namespaces = selected?.agents.map(({ uuid }) => uuid) ?? [GLOBAL];
  const rules = LIMITS.filter(({ homeOnly }) => !selected || !homeOnly);
  const rows = namespaces.flatMap((namespace) =>
    rules.flatMap((rule) => limitRow(snapshot, namespace, rule) ?? []),
  );
  const unread = namespaces.length * rules.length - rows.length;
  if (unread > 0 && rows.length === 0) throw deniedRead(msg.cannotRead);
  if (unread > 0) session.note(msg.leftOut({ count: unread }));
  if (selected && !snapshot.isComplete(GLOBAL, LIMIT_PREFIX)) session.note(msg.globalUnread);
  return { json: () => rows.map(limitAsJson), parts: () => limitTable(snapshot, rows) };
};
