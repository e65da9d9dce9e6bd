import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { HOUR } from '../../core/conventions/durations';
import { errnoOf, isNoSuchFile } from '../../core/errors';
import type { Surroundings } from '../../core/surroundings';
import { OWNER_ONLY, OWNER_ONLY_FOLDER } from '../local/files';
import { folderFor, formerHistoryFolder } from '../local/paths';
import type { Policy } from './policy';

/**
 * An entry's file. Its name says all that the policies need, so that applying them opens no file,
 * and each run writes a file of its own, so that none waits for another.
 */
export interface EntryFile {
  /** One more than the newest before it, so that the order holds whatever the clock does. */
  serial: number;
  time: number;
  id: string;
  bytes: number;
  /** `open`: the run has not said what became of its changes. `elsewhere`: `track` found them. */
  kind?: 'open' | 'elsewhere';
}

const NAME = /^(\d{10})-(\d+)-([0-9a-f]{8})-(\d+)(?:\.(open|elsewhere))?\.json$/;

export function nameOfEntry({ serial, time, id, bytes, kind }: EntryFile): string {
  const name = [String(serial).padStart(10, '0'), time, id, bytes].join('-');
  return `${name}${kind ? `.${kind}` : ''}.json`;
}

function modified(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
}

/** The folder of the history, and the files in it. */
export class HistoryFolder {
  readonly path: string;

  constructor(readonly surroundings: Surroundings) {
    this.path = join(folderFor(surroundings, 'state'), 'history');
    this.takeOver(formerHistoryFolder(surroundings));
  }

  /** The old files go only once all are copied, so a run that is cut short loses none. */
  private takeOver(former: string | undefined): void {
    if (!former || !existsSync(former)) return;
    try {
      this.create();
      cpSync(former, this.path, { recursive: true, preserveTimestamps: true });
      rmSync(former, { recursive: true, force: true });
    } catch (error) {
      // Another run has just moved them.
      if (errnoOf(error) !== 'ENOENT') throw error;
    }
  }

  create(): void {
    mkdirSync(this.path, { recursive: true, mode: OWNER_ONLY_FOLDER });
  }

  pathOf(file: EntryFile): string {
    return join(this.path, nameOfEntry(file));
  }

  private names(): string[] {
    try {
      return readdirSync(this.path);
    } catch (error) {
      if (isNoSuchFile(error)) return [];
      throw error;
    }
  }

  /** Newest first. */
  files(): EntryFile[] {
    const files: EntryFile[] = [];
    for (const name of this.names().sort().reverse()) {
      const match = NAME.exec(name);
      if (!match) continue;
      files.push({
        serial: Number(match[1]),
        time: Number(match[2]),
        id: match[3] ?? '',
        bytes: Number(match[4]),
        kind: match[5] as EntryFile['kind'],
      });
    }
    return files;
  }

  /** Every write asks this, so it parses only the newest name. */
  nextSerial(): number {
    let newest = '0';
    for (const name of this.names()) if (name > newest && NAME.test(name)) newest = name;
    return Number.parseInt(newest, 10) + 1;
  }

  isExpired({ time }: EntryFile, policy: Policy): boolean {
    return this.surroundings.now() - time > policy['history.expiration_time'];
  }

  /**
   * Deletes expired entries, and drafts that a killed run left behind, if it is time to look for
   * them.
   */
  sweep(files: EntryFile[], policy: Policy): void {
    const now = this.surroundings.now();
    const stamp = join(this.path, 'last-check');
    const every = policy['history.checking_time'];
    if (files.length === 0 || every === Infinity || Math.abs(now - modified(stamp)) < every) return;
    writeFileSync(stamp, '\n', { mode: OWNER_ONLY });
    const drafts = this.names().flatMap((name) =>
      name.endsWith('.tmp') ? join(this.path, name) : [],
    );
    const expired = files
      .filter((file) => this.isExpired(file, policy))
      .map((file) => this.pathOf(file));
    for (const path of [...expired, ...drafts.filter((draft) => now - modified(draft) > HOUR)]) {
      rmSync(path, { force: true });
    }
  }

  /**
   * Deletes the oldest entries beyond the caps, but never the one just made. Changes made elsewhere
   * are counted apart, so that a busy key never pushes out one's own undo.
   */
  trim(files: EntryFile[], policy: Policy, justMade: string): void {
    const [own, others] = [
      { count: 0, bytes: 0 },
      { count: 0, bytes: 0 },
    ];
    for (const file of files) {
      const used = file.kind === 'elsewhere' ? others : own;
      used.count++;
      used.bytes += file.bytes;
      const isBeyond =
        used.count > policy['history.max_records'] || used.bytes > policy['history.max_bytes'];
      if (isBeyond && file.id !== justMade) rmSync(this.pathOf(file), { force: true });
    }
  }
}
