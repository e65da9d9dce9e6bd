import { SNAPSHOT_INTERVAL } from '../../core/conventions/catalogue';
import { readChecked } from '../../core/conventions/checks';
import { GLOBAL } from '../../core/conventions/namespaces';
import { remove, set as setTo } from '../../plan/model';
import { msg } from '../../server/messages';
import { deniedRead } from '../../server/read-errors';
import type { Handler } from '../define';
import { write } from '../writing/carry-out';
import { limitAsJson, limitRow, limitTable } from './limit-rows';
import type * as commands from './snapshot-interval';

const { key } = SNAPSHOT_INTERVAL;

export const get: Handler<typeof commands.get> = async (session) => {
  const snapshot = await session.snapshot();
  await snapshot.loadUnder(key, [GLOBAL]);
  const row = limitRow(snapshot, GLOBAL, SNAPSHOT_INTERVAL);
  if (!row) throw deniedRead(msg.deniedKey({ namespace: GLOBAL, key }));
  return { json: () => limitAsJson(row), parts: () => limitTable(snapshot, [row]) };
};

export const set: Handler<typeof commands.set> = (session, input) => {
  const reading = readChecked(SNAPSHOT_INTERVAL, input.duration, input.validate);
  return write(session, [setTo(GLOBAL, key, reading)], input, { create: true });
};

export const unset: Handler<typeof commands.unset> = (session, input) =>
  write(session, [remove(GLOBAL, key)], input);
