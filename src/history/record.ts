import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { type Change, mayHaveChanged } from '../changes/model';
import { maskTokens } from '../conventions/secrets';
import { errnoOf, reasonOf } from '../errors';
import { OWNER_ONLY, OWNER_ONLY_FOLDER, replaceFile } from '../local/files';
import { historyFolder } from '../local/paths';
import { type Connection, secretOf } from '../nodeget/endpoint';
import { toJson } from '../values/json';
import type { Entry } from './entry';
import { type EntryFile, entryFiles, nextSerial, pathOfEntry, sweep, trim } from './folder';
import { withoutToken } from './own-token';
import { readPolicy } from './policy';

export interface Write {
  connection: Connection;
  tokenKey: string;
  serverUuid?: string;
  command: string;
  changes: Change[];
  undoes?: string;
}

export interface Recording {
  /** Notes what became of the changes, and applies the policies. The write is done, so a failure is only told. */
  finish(warn: (text: string) => void): void;
}

/** Puts a write on disk, with its old values, before it is sent. */
export function record({ connection, changes, ...write }: Write): Recording {
  mkdirSync(historyFolder(), { recursive: true, mode: OWNER_ONLY_FOLDER });
  const serial = nextSerial();
  const time = Date.now();
  const id = Math.floor(Math.random() * 2 ** 32)
    .toString(16)
    .padStart(8, '0');

  function entryText(): string {
    const entry: Entry = {
      version: 1,
      id,
      time: new Date(time).toISOString(),
      server: connection.endpoint.url,
      server_uuid: write.serverUuid,
      token_key: write.tokenKey,
      command: maskTokens(write.command).replaceAll(secretOf(connection.token), '…'),
      undoes: write.undoes,
      // The server's words may quote what was sent.
      ...withoutToken(
        changes.map(({ error: _, ...change }) => change),
        id,
        connection.token,
      ),
    };
    return `${toJson(entry)}\n`;
  }

  const planned = entryText();
  const pending: EntryFile = { serial, time, id, bytes: Buffer.byteLength(planned), open: true };
  const path = pathOfEntry(pending);
  replaceFile(path, planned, OWNER_ONLY);

  /** Usually everything was applied, and a new name says so. At no moment does the entry have two files. */
  function close(): void {
    let { bytes } = pending;
    if (changes.some(({ status }) => status !== 'applied')) {
      const text = entryText();
      replaceFile(path, text, OWNER_ONLY);
      bytes = Buffer.byteLength(text);
    }
    renameSync(path, pathOfEntry({ ...pending, bytes, open: false }));
  }

  return {
    finish(warn) {
      try {
        if (changes.length > 0 && !changes.some(mayHaveChanged)) return rmSync(path);
        close();
        const [files, policy] = [entryFiles(), readPolicy()];
        trim(files, policy, id);
        sweep(files, policy);
      } catch (error) {
        // A missing entry was trimmed by newer runs while this one was writing.
        if (errnoOf(error) !== 'ENOENT') warn(`The history was not tidied: ${reasonOf(error)}`);
      }
    },
  };
}
