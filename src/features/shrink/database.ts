import type { Client } from '../../server/client';

/** `auto_vacuum` in a database that can give back free pages without being rewritten. */
const INCREMENTAL = 2;

export interface SqliteFile {
  /** Without the write-ahead log, whose size the server does not tell. */
  bytes: number;
  freeBytes: number;
  pageBytes: number;
  isIncremental: boolean;
}

export interface Database {
  /** As the server names it: `sqlite` or `postgres`. */
  type: string;
  /** Only SQLite has one. */
  file?: SqliteFile;
}

export async function readSqliteFile(client: Client): Promise<SqliteFile> {
  const [mode, size, all, free] = await Promise.all([
    client.need('sql:auto_vacuum'),
    client.need('sql:page_size'),
    client.need('sql:page_count'),
    client.need('sql:freelist_count'),
  ]);
  const pageBytes = size.data[0].page_size;
  return {
    bytes: all.data[0].page_count * pageBytes,
    freeBytes: free.data[0].freelist_count * pageBytes,
    pageBytes,
    isIncremental: mode.data[0].auto_vacuum === INCREMENTAL,
  };
}

/** The type is asked first, so that no other database is sent SQLite's statements. */
export async function readDatabase(client: Client): Promise<Database> {
  const { data: type } = await client.need('nodeget-server_get_database_type');
  return { type, file: type === 'sqlite' ? await readSqliteFile(client) : undefined };
}
