import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { type Change, mayHaveChanged } from '../changes/model';
import { maskTokens } from '../conventions/secrets';
import { reasonOf } from '../errors';
import { OWNER_ONLY, OWNER_ONLY_FOLDER, replaceFile } from '../local/files';
import { historyFolder } from '../local/paths';
import { type Connection, secretOf } from '../nodeget/endpoint';
import { toJson } from '../values/json';
import { type Entry, swapText, tokenPlaceholder } from './entry';
import { type EntryFile, entryFiles, pathOfEntry, sweep, trim } from './folder';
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
  const older = entryFiles();
  // An entry sorts after those before it even when the clock has been set back.
  const time = Math.max(Date.now(), (older[0]?.time ?? 0) + 1);
  const id = Math.floor(Math.random() * 2 ** 32)
    .toString(16)
    .padStart(8, '0');
  const secret = secretOf(connection.token);

  function save(open: boolean): EntryFile {
    const entry: Entry = {
      version: 1,
      id,
      time: new Date(time).toISOString(),
      server: connection.endpoint.url,
      server_uuid: write.serverUuid,
      token_key: write.tokenKey,
      command: maskTokens(write.command).replaceAll(secret, '…'),
      undoes: write.undoes,
      changes: changes.map(({ error: _, ...change }) => swapText(change, secret, tokenPlaceholder(id))),
    };
    const text = `${toJson(entry)}\n`;
    const file = { time, id, bytes: Buffer.byteLength(text), open };
    replaceFile(pathOfEntry(file), text, OWNER_ONLY);
    return file;
  }

  const pending = save(true);
  function close(): EntryFile | undefined {
    if (changes.every(({ status }) => status === 'applied')) {
      renameSync(pathOfEntry(pending), pathOfEntry({ ...pending, open: false }));
      return { ...pending, open: false };
    }
    const partial = changes.some(mayHaveChanged) ? save(false) : undefined;
    rmSync(pathOfEntry(pending));
    return partial;
  }

  return {
    finish(warn) {
      try {
        const closed = close();
        if (!closed) return;
        const policy = readPolicy();
        trim([closed, ...older], policy, id);
        sweep([closed, ...older], policy);
      } catch (error) {
        warn(`The history was not tidied: ${reasonOf(error)}`);
      }
    },
  };
}
