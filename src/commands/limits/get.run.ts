import { LIMIT_PREFIX, LIMITS } from '../../core/conventions/catalogue';
import { GLOBAL } from '../../core/conventions/namespaces';
import { plural } from '../../core/values/text';
import { isSelecting } from '../../features/fleet/select';
import { deniedRead } from '../../server/read-errors';
import type { Handler } from '../define';
import { selectAgents } from '../selecting';
import type * as commands from './limits';
import { standingAsJson, standingOf, standingParts } from './standing';

export const get: Handler<typeof commands.get> = async (session, input) => {
  const selected = isSelecting(input)
    ? await selectAgents(session, input, { withLimits: true })
    : undefined;
  const snapshot = selected?.fleet.snapshot ?? (await session.snapshot());
  await snapshot.loadUnder(LIMIT_PREFIX, [GLOBAL]);
  const namespaces = selected?.agents.map(({ uuid }) => uuid) ?? [GLOBAL];
  const rules = LIMITS.filter(({ homeOnly }) => !selected || !homeOnly);
  const rows = namespaces.flatMap((namespace) =>
    rules.flatMap((rule) => standingOf(snapshot, namespace, rule) ?? []),
  );
  const unread = namespaces.length * rules.length - rows.length;
  if (unread > 0 && rows.length === 0) throw deniedRead('these limits');
  if (unread > 0) session.note(`Left out ${plural(unread, 'limit')} that this token may not read.`);
  if (selected && !snapshot.isComplete(GLOBAL, LIMIT_PREFIX)) {
    session.note(
      "This token may not read all of global's limits, which some clean-up workers prefer.",
    );
  }
  return { json: () => rows.map(standingAsJson), parts: () => standingParts(snapshot, rows) };
};
