import { messages } from '../../core/language';
import { formatBytes } from '../../core/values/text';

type Bytes = { bytes: number };
type Server = { server: string };

export const msg = messages('shrink', {
  size: ({ bytes, freeBytes }: Bytes & { freeBytes: number }) =>
    `The database takes ${formatBytes(bytes)}, of which ${formatBytes(freeBytes)} is free space.`,
  giveBack: ({ bytes, part, parts }: Bytes & { part: number; parts: number }) =>
    `give back ${formatBytes(bytes)} of free space${parts > 1 ? ` (part ${part} of ${parts})` : ''}`,
  rewrite: ({ bytes }: Bytes) =>
    `rewrite the database with VACUUM, to give back ${formatBytes(bytes)} of free space`,
  emptyLog: 'empty the write-ahead log (the -wal file)',
  blocksServer: ({ bytes }: Bytes) =>
    `This database can shrink only by being rewritten as a whole. Meanwhile the server cannot store anything, so agents' reports may be lost, and its disk needs up to ${formatBytes(bytes)} of free space.`,

  shrunk: ({ server, before, after }: Server & { before: number; after: number }) =>
    `Gave back ${formatBytes(before - after)} on ${server}: the database went from ${formatBytes(before)} to ${formatBytes(after)}.`,
  noSmaller: ({ server, bytes }: Server & Bytes) =>
    `The database on ${server} had no space to give back, and takes ${formatBytes(bytes)}.`,
  logEmptied: 'Its write-ahead log was emptied.',
  busy: ({ server }: Server) =>
    `The database on ${server} was in use, so its write-ahead log could not be emptied, and its files may not be smaller yet.`,
  tryLater: 'Run the command again when the server is less busy.',
  unmeasured: ({ server }: Server) =>
    `The database on ${server} was shrunk, but the server did not tell its new size.`,

  onlySqlite: ({ server, type }: Server & { type: string }) =>
    `${server} uses ${type === 'postgres' ? 'PostgreSQL' : type}, and ngkv shrinks only SQLite. Nothing was changed.`,
  onPostgres: ({ command }: { command: string }) =>
    `PostgreSQL uses the space of deleted rows again by itself. VACUUM FULL gives it back to the system, but it locks each table while it rewrites it, and needs free space for a copy. To run it on the database's host: ${command}`,
});
