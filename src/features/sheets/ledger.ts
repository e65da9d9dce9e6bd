import { entryOf } from '../../core/values/collections';
import { agentMark, markOf, type RowMark, UNKNOWN_SERVER } from './baseline';
import type { PastImport, PastImports } from './past-imports';

/** What is known of one cell's past. */
export interface CellPast {
  /** The sheet has said this before, so it is no edit. */
  isUnedited(text: string): boolean;
  /** The server and the sheet last agreed on this, so a stored value like it is not newer. */
  isAgreed(text: string): boolean;
}

export interface RowPast {
  /** The text that the export gave a cell, if a spreadsheet may have respelt it. */
  original(key: string): string | undefined;
  /** `undefined` when nothing is known, so that the cell is taken as it stands. */
  cell(key: string): CellPast | undefined;
  /** The export under whose name this import is to be remembered. */
  sheet?: string;
}

export interface LedgerSources {
  /** The mark of the server that is being written to. */
  server: string;
  past: PastImports;
}

/** What the baselines of a sheet and its earlier imports on this machine say of its cells. */
export class Ledger {
  private readonly byAgent: Map<string, RowMark>;
  private readonly first: RowMark | undefined;
  private readonly imports = new Map<string, PastImport[]>();

  constructor(
    baselines: RowMark[],
    private readonly sources: LedgerSources,
  ) {
    this.byAgent = new Map(baselines.map((baseline) => [baseline.agent, baseline]));
    this.first = baselines[0];
  }

  private isOfThisServer({ server }: RowMark): boolean {
    const here = this.sources.server;
    return server === here || [server, here].includes(UNKNOWN_SERVER);
  }

  /** A baseline belongs to its agent, even when sorting or copying has put it in another row. */
  row(uuid: string, inRow: RowMark | undefined): RowPast {
    const agent = agentMark(uuid);
    const baseline = inRow?.agent === agent ? inRow : this.byAgent.get(agent);
    const original = (key: string): string | undefined =>
      baseline?.fragile.size ? baseline.fragile.get(markOf(key)) : undefined;
    // A row that was added to an export has no baseline, but its imports are remembered too.
    const source = baseline ?? this.first;
    if (!source || !this.isOfThisServer(source)) return { original, cell: () => undefined };

    const { sheet } = source;
    const imports = entryOf(this.imports, sheet, () => this.sources.past.standing(sheet));
    const cell = (key: string): CellPast | undefined => {
      const earlier = imports.flatMap(({ file, cells }) => {
        const mark = cells[uuid]?.[key];
        return mark === undefined ? [] : { file, mark };
      });
      return this.cellPast(key, baseline?.marks, earlier);
    };
    return { original, cell, sheet };
  }

  private cellPast(
    key: string,
    exported: string[] | undefined,
    earlier: { file: string; mark: string }[],
  ): CellPast | undefined {
    const last = earlier.at(-1);
    if (!last) {
      if (!exported || exported.includes(markOf(key))) return undefined;
      const wasExported = (text: string): boolean => exported.includes(markOf(key, text));
      return { isUnedited: wasExported, isAgreed: wasExported };
    }
    const isAgreed = (text: string): boolean => markOf(key, text) === last.mark;
    // In the file that was last imported, a former value is an edit back. In another it is old.
    if (last.file === this.sources.past.file) return { isUnedited: isAgreed, isAgreed };
    const former = [...(exported ?? []), ...earlier.map(({ mark }) => mark)];
    return { isUnedited: (text) => former.includes(markOf(key, text)), isAgreed };
  }
}
