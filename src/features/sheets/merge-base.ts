import { entryOf } from '../../core/values/collections';
import { agentMark, type ExportMarks, isOfServer, markOf } from './export-marks';
import type { PastImport, PastImports } from './past-imports';

/** What a cell and the server's value are each compared with, to see which of them has changed. */
export interface CellBase {
  /**
   * Whether the export or an earlier import of it had this text, so that it is no edit.
   * `undefined` when the export's mark cannot be checked on this machine.
   */
  isUnedited(text: string): boolean | undefined;
  /** Whether the sheet and the server last agreed on this text. An absent key's text is empty. */
  isAgreed(text: string): boolean;
  /** The same, but going by the export wherever that is known, whatever was imported since. */
  isExported(text: string): boolean;
}

export interface RowBase {
  /** The text that the export gave a cell, if a spreadsheet may have respelt it. */
  original(key: string): string | undefined;
  /** `undefined` when the cell has no base, and so is taken as it stands. */
  cell(key: string): CellBase | undefined;
  /** The export under whose name this import is to be remembered. */
  sheet?: string;
}

export interface BaseSources {
  /** The UUID of the server that is being written to. */
  serverUuid: string | undefined;
  pastImports: PastImports;
  /** What this user's exports key the marks of private cells with. */
  markSecret: Buffer | undefined;
}

function cellBase(
  key: string,
  marks: ExportMarks | undefined,
  imported: string[],
): CellBase | undefined {
  const exported = marks?.isLeftOut(key) ? undefined : marks;
  if (!exported && imported.length === 0) return undefined;
  const held = (text: string): boolean | undefined => (exported ? exported.held(key, text) : false);
  const wasImported = (some: string[], text: string): boolean =>
    some.length > 0 && some.includes(markOf(key, text));
  const isAgreed = (text: string): boolean =>
    imported.length > 0 ? wasImported(imported.slice(-1), text) : held(text) === true;
  return {
    isUnedited: (text) => wasImported(imported, text) || held(text),
    isAgreed,
    isExported: (text) => (exported ? held(text) === true : isAgreed(text)),
  };
}

/**
 * Returns a function that gives an agent's row its merge base: what was exported, and what imports
 * of that export have written since. Marks belong to their agent, even when sorting or copying has
 * put them in another row.
 */
export function mergeBases(
  allMarks: ExportMarks[],
  { serverUuid, pastImports }: BaseSources,
): (uuid: string, inRow: ExportMarks | undefined) => RowBase {
  const byAgent = new Map(allMarks.map((marks) => [marks.agent, marks]));
  const importsBySheet = new Map<string, PastImport[]>();
  return (uuid, inRow) => {
    const agent = agentMark(uuid);
    const marks = inRow?.agent === agent ? inRow : byAgent.get(agent);
    const original = (key: string): string | undefined => marks?.original(key);
    // A row that was added to an export has no marks, but its imports are remembered too.
    const source = marks ?? allMarks[0];
    if (!source || !isOfServer(source, serverUuid)) return { original, cell: () => undefined };

    const { sheet } = source;
    const imports = entryOf(importsBySheet, sheet, () => pastImports.notUndone(sheet));
    const imported = (key: string): string[] =>
      imports.flatMap(({ cells }) => cells[uuid]?.[key] ?? []);
    return { original, sheet, cell: (key) => cellBase(key, marks, imported(key)) };
  };
}
