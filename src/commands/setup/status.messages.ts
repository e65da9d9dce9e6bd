import { messages } from '../../core/language';
import { formatBytes } from '../../core/values/text';

export const msg = messages('status', {
  server: 'server',
  version: 'version',
  unknown: 'unknown',
  latency: 'latency',
  token: 'token',
  expires: 'expires',
  permission: 'may do',
  allTables: 'all tables',
  totalSize: ({ bytes }: { bytes: number }) =>
    `${formatBytes(bytes)} (on SQLite the file is larger: indexes and free pages are not counted)`,
  table: ({ name }: { name: string }) => `table ${name}`,
});
