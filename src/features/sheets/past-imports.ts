import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { isNoSuchFile, reasonOf } from '../../core/errors';
import { groupBy } from '../../core/values/collections';
import { entries, type Reader } from '../../state/history/entries';
import { OWNER_ONLY, OWNER_ONLY_FOLDER, replaceFile } from '../../state/local/files';
import { findFolder, folderFor } from '../../state/local/paths';
import { msg } from './messages';

const FOLDER = 'sheets';
const IMPORT = v.object({
  /** Its entry in the history, if it has one. */
  entry: v.optional(v.string()),
  /** Marks of the cells on which it brought the sheet and the server to agree, by agent and key. */
  cells: v.record(v.string(), v.record(v.string(), v.string())),
});
const RECORD = v.object({ version: v.literal(1), imports: v.array(IMPORT) });

export type PastImport = v.InferOutput<typeof IMPORT>;

/** A cell on which a sheet and the server agree anew. */
export interface Agreement {
  sheet: string;
  uuid: string;
  key: string;
  mark: string;
}

/**
 * The imports of each export, one file to an export. Without them an import is only more careful:
 * what the sheet itself wrote then counts as a change on the server.
 */
export class PastImports {
  private readonly unreadable = new Set<string>();

  constructor(private readonly reader: Reader) {}

  private pathOf(sheet: string): string | undefined {
    const state = findFolder(this.reader.surroundings, 'state');
    return state && join(state, FOLDER, `${sheet}.json`);
  }

  private read(sheet: string): PastImport[] {
    const path = this.pathOf(sheet);
    if (!path) return [];
    try {
      return v.parse(RECORD, JSON.parse(readFileSync(path, 'utf8'))).imports;
    } catch (error) {
      if (!isNoSuchFile(error) && !this.unreadable.has(sheet)) {
        this.unreadable.add(sheet);
        this.reader.note(msg.unreadableImports({ path }));
      }
      return [];
    }
  }

  /** Oldest first. */
  notUndone(sheet: string): PastImport[] {
    const imports = this.read(sheet);
    const sought = new Set(imports.flatMap(({ entry }) => entry ?? []));
    const undone = new Set<string | undefined>();
    for (const entry of sought.size > 0 ? entries(this.reader) : []) {
      if (sought.delete(entry.id) && entry.undone === 'whole') undone.add(entry.id);
      if (sought.size === 0) break;
    }
    return imports.filter(({ entry }) => !undone.has(entry));
  }

  add(agreements: Agreement[], entry: string | undefined): void {
    for (const [sheet, some] of groupBy(agreements, (each) => each.sheet)) {
      const cells: PastImport['cells'] = {};
      for (const { uuid, key, mark } of some) cells[uuid] = { ...cells[uuid], [key]: mark };
      const imports = [...this.read(sheet), { entry, cells }];
      try {
        const folder = join(folderFor(this.reader.surroundings, 'state'), FOLDER);
        mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
        const text = `${JSON.stringify({ version: 1, imports })}\n`;
        replaceFile(join(folder, `${sheet}.json`), text, OWNER_ONLY);
      } catch (error) {
        this.reader.note(msg.importNotRecorded({ reason: reasonOf(error) }));
      }
    }
  }
}
