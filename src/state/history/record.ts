import { renameSync, rmSync } from 'node:fs';
import { MASK } from '../../core/conventions/secret-signs';
import { ownSecret } from '../../core/conventions/secrets';
import { errnoOf } from '../../core/errors';
import { toJson } from '../../core/values/json';
import type { Change } from '../../plan/model';
import type { Action } from '../../plan/steps';
import type { Client } from '../../server/client';
import { OWNER_ONLY, replaceFile } from '../local/files';
import type { Entry } from './entry';
import { type EntryFile, HistoryFolder } from './folder';
import { withoutToken } from './own-token';
import { readPolicy } from './policy';

/** What an entry says of itself, beside its changes. */
export type Heading = Pick<
  Entry,
  'command' | 'undoes' | 'undoes_part' | 'elsewhere' | 'since' | 'names' | 'irreversible'
>;

export interface Recording {
  id: string;
  /** Notes what became of the changes and applies the policies, or else drops the entry. */
  finish(changes: Change[], isKept: boolean): Promise<void>;
}

function newId(): string {
  return Math.floor(Math.random() * 2 ** 32)
    .toString(16)
    .padStart(8, '0');
}

/**
 * Puts changes on disk, with their old values. A write of our own is recorded before it is sent.
 */
export async function record(
  client: Client,
  heading: Heading,
  planned: Change[],
  actions: Action[] = [],
): Promise<Recording> {
  const { surroundings, token, context } = client.connection;
  const [{ info }, serverUuid] = await Promise.all([client.identity(), client.serverUuid()]);
  const folder = new HistoryFolder(surroundings);
  folder.create();
  const [serial, time, id] = [folder.nextSerial(), surroundings.now(), newId()];
  const { weak } = ownSecret(token);
  const masked = client.secrets.mask(heading.command);
  const command = weak ? masked.replace(weak.pattern, MASK) : masked;
  const names = heading.names ?? {};

  async function entryText(changes: Change[]): Promise<string> {
    // The server's words may quote what was sent.
    const bare = changes.map(({ error: _, ...change }) => change);
    const steps = actions.map(({ op, target, status }) => ({
      op,
      target: client.secrets.mask(target),
      status,
    }));
    const entry: Entry = {
      version: 1,
      id,
      time: new Date(time).toISOString(),
      server: client.url,
      server_uuid: serverUuid,
      context,
      token_key: info.token_key,
      ...heading,
      command,
      pid: heading.elsewhere ? undefined : surroundings.pid,
      names: Object.keys(names).length > 0 ? names : undefined,
      ...(await withoutToken(bare, id, token)),
      steps: steps.length > 0 ? steps : undefined,
    };
    return toJson(entry);
  }

  /** Returns the size of the file. */
  async function save(changes: Change[], path: (bytes: number) => string): Promise<number> {
    surroundings.tidyMemory();
    const text = await entryText(changes);
    const bytes = Buffer.byteLength(text) + 1;
    // Adding the line break to the text would copy it, and it may hold two values of 10 MB.
    replaceFile(path(bytes), [text, '\n'], OWNER_ONLY);
    return bytes;
  }

  const kind = heading.elsewhere ? 'elsewhere' : 'open';
  const fileOf = (bytes: number): EntryFile => ({ serial, time, id, bytes, kind });
  const first = fileOf(await save(planned, (bytes) => folder.pathOf(fileOf(bytes))));
  const path = folder.pathOf(first);

  /**
   * Usually all went as planned, and a new name says so. At no moment does the entry have two
   * files.
   */
  async function close(changes: Change[]): Promise<void> {
    const wentAsPlanned =
      changes.length === planned.length &&
      [...changes, ...actions].every(({ status }) => status === 'applied');
    const bytes = wentAsPlanned ? first.bytes : await save(changes, () => path);
    renameSync(path, folder.pathOf({ ...first, bytes, kind: undefined }));
  }

  return {
    id,
    async finish(changes, isKept) {
      try {
        if (!isKept) return rmSync(path);
        if (kind === 'open') await close(changes);
        if (changes.length === 0) {
          const { dropPreviousPurge } = await import('./repeated-purges');
          const run = { server: client.url, server_uuid: serverUuid, command };
          dropPreviousPurge(folder, serial, { ...run, changes, steps: actions });
        }
        const [files, policy] = [folder.files(), readPolicy(surroundings)];
        folder.trim(files, policy, id);
        folder.sweep(files, policy);
      } catch (error) {
        // A missing entry was trimmed by newer runs while this one was writing.
        if (errnoOf(error) !== 'ENOENT') throw error;
      }
    },
  };
}
