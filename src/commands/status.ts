import type { Context } from '../cli/context';
import { formatTime, LAST_TIMESTAMP } from '../conventions/dates';
import { assertCurrent } from '../nodeget/client';
import { permissionParts, type TokenInfo, type TokenLimit } from '../nodeget/permissions';
import type { Row } from '../terminal/table';
import { groupBy } from '../values/collections';
import { formatBytes } from '../values/text';

interface Storage {
  tables: Record<string, number>;
  total: number;
}

function limitInWords({ scopes, permissions }: TokenLimit): string {
  const where = scopes.map((scope) =>
    scope === 'global' ? 'everywhere' : `in ${Object.values(scope).join()}`,
  );
  const actions = groupBy(
    permissions.map(permissionParts),
    ([area, action]) => `${area} ${action}`,
  );
  const what = [...actions].map(([action, parts]) =>
    /^kv (read|write|delete)$/.test(action) || parts.some(([, , pattern]) => pattern !== '*')
      ? `${action} ${parts.map(([, , pattern]) => pattern).join(' ')}`
      : action,
  );
  return `${where.join(', ')}: ${what.join(', ')}`;
}

function tokenRows(info: TokenInfo, isSuper: boolean): Row[] {
  const rights = isSuper ? ['everything (the super token)'] : info.token_limit.map(limitInWords);
  return [
    ['token', info.username ? `${info.token_key} (${info.username})` : info.token_key],
    ...(info.timestamp_to === null
      ? []
      : [['expires', formatTime(Math.min(info.timestamp_to, LAST_TIMESTAMP))]]),
    ...(rights.length > 0 ? rights : ['nothing']).map((right) => ['may do', right]),
  ];
}

export async function status(context: Context): Promise<void> {
  const { out } = context;
  const client = await context.client();
  const [version, uuid, info, asSuper, storage] = await Promise.all([
    client.may<{ cargo_version?: string }>('nodeget-server_version'),
    client.serverUuid(),
    client.tokenInfo(),
    client.ask('token_get', { supertoken: client.connection.token }),
    client.ask<Storage>('nodeget-server_database_storage'),
  ]);
  // Timed on the open connection, so that it is the network and the server, and not this program's start.
  const start = performance.now();
  await client.need('nodeget-server_hello');
  const latency = Math.round((performance.now() - start) * 10) / 10;
  const isSuper = !asSuper.error;

  if (out.wantsJson) {
    const { token_key: key, username, timestamp_from, timestamp_to, token_limit: limits } = info;
    out.json({
      url: client.connection.endpoint.url,
      context: client.connection.context ?? null,
      version: version?.cargo_version ?? null,
      uuid: uuid ?? null,
      latency_ms: latency,
      token: { key, username, super: isSuper, timestamp_from, timestamp_to, limits },
      storage: storage.result ?? null,
    });
  } else {
    const tables = Object.entries(storage.result?.tables ?? {}).sort(([, a], [, b]) => b - a);
    const sizes = storage.result
      ? [
          ['database', storage.result.total] as const,
          ...tables.map(([name, bytes]) => [`table ${name}`, bytes] as const),
        ]
      : [];
    await out.table(
      [{ title: '' }, { title: '' }],
      [
        ['server', client.name],
        ['version', version?.cargo_version ?? 'unknown'],
        ['latency', `${latency} ms`],
        ...tokenRows(info, isSuper),
        ...sizes.map(([name, bytes]) => [name, formatBytes(bytes)]),
      ],
    );
  }
  assertCurrent(info);
}
