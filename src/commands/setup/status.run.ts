import { formatTime } from '../../core/conventions/dates';
import { formatBytes } from '../../core/values/text';
import type { Row, View } from '../../core/view';
import { tokenLabel } from '../../features/tokens/register';
import { permissionsInWords } from '../../features/tokens/words';
import type { TokenInfo } from '../../server/permissions';
import { latencyOf, type ServerFacts, serverFacts } from '../../server/server-facts';
import { datesError, printableTime } from '../../server/token-dates';
import type { Handler } from '../define';
import type * as commands from './status';
import { msg } from './status.messages';

function tokenRows(info: TokenInfo, isSuper: boolean): Row[] {
  return [
    [msg.token, tokenLabel(info)],
    ...(info.timestamp_to === null
      ? []
      : [[msg.expires, formatTime(printableTime(info.timestamp_to))]]),
    ...permissionsInWords(info.token_limit, isSuper).map((permission) => [
      msg.permission,
      permission,
    ]),
  ];
}

function sizeRows({ storage }: ServerFacts): Row[] {
  if (!storage) return [];
  const tables = Object.entries(storage.tables).sort(([, a], [, b]) => b - a);
  return [
    [msg.allTables, msg.totalSize({ bytes: storage.total })],
    ...tables.map(([name, bytes]) => [msg.table({ name }), formatBytes(bytes)]),
  ];
}

export const status: Handler<typeof commands.status> = async (session) => {
  const client = await session.client();
  const [facts, { info, grants }] = await Promise.all([serverFacts(client), client.identity()]);
  const latency = await latencyOf(client);
  const { token_key: key, username, timestamp_from, timestamp_to, token_limit: limits } = info;
  const rows = [
    [msg.server, client.name],
    [msg.version, facts.version ?? msg.unknown],
    [msg.latency, `${latency} ms`],
    ...tokenRows(info, !grants),
    ...sizeRows(facts),
  ];
  const view: View = {
    json: () => ({
      url: client.url,
      context: client.connection.context ?? null,
      version: facts.version ?? null,
      uuid: facts.uuid ?? null,
      latency_ms: latency,
      token: { key, username, super: !grants, timestamp_from, timestamp_to, limits },
      storage: facts.storage ?? null,
    }),
    parts: () => [{ columns: [{ title: '' }, { title: '' }], rows }],
  };
  const expired = await datesError(client);
  if (!expired) return view;
  await session.show(view);
  throw expired;
};
