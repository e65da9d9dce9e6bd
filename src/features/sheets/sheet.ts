import { FIELD } from '../../core/conventions/catalogue';
import type { TypingStyle } from '../../core/conventions/typed-fields';
import { CliError, catching, usageError } from '../../core/errors';
import { plural, quote, showName } from '../../core/values/text';
import { labelOf, thirdPartyKeys } from '../fleet/agent';
import type { Fleet } from '../fleet/fleet';
import { isGone } from '../fleet/roster';
import { bareCycleCheck } from './bare-cycles';
import { markOf, parseBaseline, type RowMark } from './baseline';
import { type Columns, columnsFor, columnsOf, type SheetColumn } from './columns';
import { resolveDittos } from './dittos';
import { SheetProblems } from './findings';
import { BASELINE_COLUMN, type HeaderMap, isExportHeader } from './headers';
import { Ledger, type LedgerSources } from './ledger';
import { isEmptyCell, type Sheet, type SheetRow } from './model';
import { type MatchOptions, rowAgents } from './row-agents';
import { readRow } from './rows';
import { styleOf } from './style';
import { Wishes } from './wishes';

export interface ImportOptions extends MatchOptions, Pick<TypingStyle, 'timeZone' | 'dateOrder'> {
  map: HeaderMap;
  overwrite?: boolean;
  deleted?: boolean;
  validate?: boolean;
}

export interface SheetReading {
  wishes: Wishes;
  findings: SheetProblems;
  notes: string[];
}

/** Looking for a near name takes a pass over the fleet, so another fleet's sheet is cut short. */
const MOST_PROBLEMS = 200;

function baselinesOf(
  sheet: Sheet,
  { used }: Columns,
  findings?: SheetProblems,
): Map<SheetRow, RowMark> {
  const baselines = new Map<SheetRow, RowMark>();
  const column = used.get(BASELINE_COLUMN);
  for (const row of column ? sheet.rows : []) {
    const cell = row.cells[column?.index ?? -1]?.trim() ?? '';
    if (isEmptyCell(cell) || cell === column?.title) continue;
    catching(
      () => baselines.set(row, parseBaseline(cell)),
      (error) => findings?.problem({ row: row.row, column: column?.title }, error),
    );
  }
  return baselines;
}

/** What a sheet asks of each agent, and all that there is to say about it. */
export function readSheet(
  sheet: Sheet,
  name: string,
  fleet: Fleet,
  sources: LedgerSources,
  options: ImportOptions,
): SheetReading {
  const findings = new SheetProblems(sheet, name);
  const columns = columnsOf(sheet, options.map, thirdPartyKeys(fleet.agents));
  for (const { title, error } of columns.problems) {
    findings.problem({ row: sheet.headerRow, column: title && quote(title) }, error);
  }
  const baselines = baselinesOf(sheet, columns, options.overwrite ? undefined : findings);
  const isHandMade = !sheet.isForeign && !isExportHeader(sheet.header);
  // In an export, only a baseline can tell a ditto mark that was typed from one that was stored.
  const isLiteral = (row: SheetRow, key: string, text: string): boolean =>
    baselines.get(row)?.marks.includes(markOf(key, text)) ?? !(isHandMade || baselines.size > 0);
  const dittoProblems = resolveDittos(sheet, columns.fields, isLiteral);
  const style = styleOf(sheet, columns, options);
  const checkCycle = bareCycleCheck(columns, findings);
  const ledger = new Ledger([...baselines.values()], sources);
  const agentOf = rowAgents(sheet, columns, fleet, options, findings);
  const wishes = new Wishes(fleet, findings, options);

  for (const row of sheet.rows) {
    const { cells } = row;
    const last = findings.problems[MOST_PROBLEMS - 1];
    if (last) {
      findings.problem(row, new CliError(last.code, 'The rows from here on were not checked.'));
      break;
    }
    // A header printed again, as on a second page, is no agent.
    if (cells.every((cell, i) => cell === sheet.header[i])) continue;
    if (cells.slice(sheet.header.length).some((cell) => cell.trim() !== '')) {
      const hint = `Put quotes around a cell that holds ${quote(sheet.delimiter ?? '')}.`;
      findings.problem(row, usageError('It has more cells than the header.', hint));
      continue;
    }
    const { agent, keepsName } = agentOf(row) ?? {};
    if (!agent) continue;

    const place = { row: row.row, agent: showName(labelOf(agent)) };
    const past = ledger.row(agent.uuid, baselines.get(row));
    // Filling in absent keys would bring back the namespace that retiring an agent deletes.
    if (past.sheet && isGone(agent.state) && agent.values.size === 0 && !options.deleted) {
      findings.passedOver.push({ ...place, reason: 'retired' });
      continue;
    }
    if (isHandMade) checkCycle(row, agent);
    const report = ({ title }: SheetColumn, error: CliError): void =>
      findings.problem({ ...place, column: title }, error);
    for (const [column, error] of dittoProblems.get(row) ?? []) report(column, error);
    const fields = columnsFor(row, columns, report);
    const statements = readRow(row, keepsName ? fields.filter(isNotName) : fields, {
      agent,
      past,
      style,
      isLossy: sheet.isLossy,
      takesUnedited: (key) => wishes.takesUnedited(agent, key),
      passOver: (reason, { title }) =>
        findings.passedOver.push({ ...place, column: title, reason }),
      report,
    });
    for (const [key, { column, value }] of statements) {
      wishes.add({ agent, key, value, place: { ...place, column: column.title } }, past);
    }
    for (const detail of row.leftOut ?? []) {
      findings.passedOver.push({ ...place, reason: 'unusable', detail });
    }
  }

  const notes = findings.notes();
  if (columns.ignored.length > 0) {
    notes.unshift(
      `Ignored ${plural(columns.ignored.length, 'column')}: ${columns.ignored.join(', ')}. ` +
        'To import one, name its field or key, as in --map Notes=remark.',
    );
  }
  if (style.overruling) {
    notes.push(
      `The sheet's own dates settle their order as ${style.overruling}, not --date-order.`,
    );
  }
  return { wishes, findings, notes };
}

function isNotName({ key }: { key: string }): boolean {
  return key !== FIELD.name.key;
}
