import { SNAPSHOT_INTERVAL } from '../../core/conventions/catalogue';
import { readChecked } from '../../core/conventions/checks';
import { GLOBAL } from '../../core/conventions/namespaces';
import { remove, set as setTo } from '../../plan/model';
import { deniedRead } from '../../server/read-errors';
import type { Handler } from '../define';
import { write } from '../writing/carry-out';
import type * as commands from './snapshot-interval';
import { standingAsJson, standingOf, standingParts } from './standing';

const { key } = SNAPSHOT_INTERVAL;

export const get: Handler<typeof commands.get> = async (session) => {
  const snapshot = await session.snapshot();
  await snapshot.loadUnder(key, [GLOBAL]);
  const row = standingOf(snapshot, GLOBAL, SNAPSHOT_INTERVAL);
  if (!row) throw deniedRead(`${GLOBAL}/${key}`);
  return { json: () => standingAsJson(row), parts: () => standingParts(snapshot, [row]) };
};

export const set: Handler<typeof commands.set> = (session, input) => {
  const reading = readChecked(SNAPSHOT_INTERVAL, input.duration, input.validate);
  return write(session, [setTo(GLOBAL, key, reading)], input, { create: true });
};

export const unset: Handler<typeof commands.unset> = (session, input) =>
  write(session, [remove(GLOBAL, key)], input);
