import { FIELD } from '../../core/conventions/catalogue';
import type { TypingStyle } from '../../core/conventions/typed-fields';
import { CliError, catching, usageError } from '../../core/errors';
import type { Message, Text } from '../../core/language';
import { quote, showName } from '../../core/values/text';
import { type Agent, labelOf, thirdPartyKeys } from '../fleet/agent';
import type { Fleet } from '../fleet/fleet';
import { isGone } from '../fleet/roster';
import { bareCycleCheck } from './bare-cycles';
import { comparable } from './cells';
import { type Columns, columnsFor, columnsOf, isNoPlace, type SheetColumn } from './columns';
import { resolveDittos } from './dittos';
import { agentMark, type ExportMarks, parseMarks } from './export-marks';
import { SheetProblems } from './findings';
import { BASELINE_COLUMN, type HeaderMap, isExportHeader } from './headers';
import { type BaseSources, mergeBases } from './merge-base';
import { msg } from './messages';
import { isEmptyCell, type Sheet, type SheetRow } from './model';
import { type MatchOptions, rowAgents } from './row-agents';
import { readRow } from './rows';
import { hiddenRowNotes, resolveFormats } from './shown';
import { styleOf } from './style';
import { ThreeWayMerge } from './three-way-merge';

export interface ImportOptions extends MatchOptions, Pick<TypingStyle, 'timeZone' | 'dateOrder'> {
  map: HeaderMap;
  overwrite?: boolean;
  deleted?: boolean;
  validate?: boolean;
}

export interface SheetReading {
  merge: ThreeWayMerge;
  findings: SheetProblems;
  notes: Message[];
}

/** Each unknown name costs a search for a similar one, so checking stops after this many problems. */
const MOST_PROBLEMS = 200;

function marksOf(
  sheet: Sheet,
  { used }: Columns,
  secret: Buffer | undefined,
  findings?: SheetProblems,
): Map<SheetRow, ExportMarks> {
  const marks = new Map<SheetRow, ExportMarks>();
  const column = used.get(BASELINE_COLUMN);
  for (const row of column ? sheet.rows : []) {
    const cell = row.cells[column?.index ?? -1]?.trim() ?? '';
    if (isEmptyCell(cell) || cell === column?.title) continue;
    catching(
      () => marks.set(row, parseMarks(cell, secret)),
      (error) => findings?.problem({ row: row.row, column: column?.title }, error),
    );
  }
  return marks;
}

/** What a sheet asks of each agent, and all that there is to say about it. */
export function readSheet(
  sheet: Sheet,
  name: Text,
  fleet: Fleet,
  sources: BaseSources,
  options: ImportOptions,
): SheetReading {
  const findings = new SheetProblems(sheet, name);
  const columns = columnsOf(sheet, options.map, thirdPartyKeys(fleet.agents));
  for (const { title, error } of columns.problems) {
    findings.problem({ row: sheet.headerRow, column: title && quote(title) }, error);
  }
  const marks = marksOf(
    sheet,
    columns,
    sources.markSecret,
    options.overwrite ? undefined : findings,
  );
  const isHandMade = !sheet.isForeign && !isExportHeader(sheet.header);
  // In an export, only the marks can tell a ditto that was typed from one that was stored.
  const isLiteral = (row: SheetRow, key: string, text: string): boolean =>
    marks.has(row) ? marks.get(row)?.held(key, text) !== false : !(isHandMade || marks.size > 0);
  resolveFormats(sheet, columns.fields);
  const dittoProblems = resolveDittos(sheet, columns.fields, isLiteral);
  const style = styleOf(sheet, columns, options);
  const checkCycle = bareCycleCheck(columns, findings);
  const baseOf = mergeBases([...marks.values()], sources);
  const agentOf = rowAgents(sheet, columns, fleet, options, findings);
  const merge = new ThreeWayMerge(fleet, findings, options);

  for (const row of sheet.rows) {
    const { cells } = row;
    const last = findings.problems[MOST_PROBLEMS - 1];
    if (last) {
      findings.problem(row, new CliError(last.code, msg.notChecked));
      break;
    }
    // A header printed again, as on a second page, is no agent.
    if (cells.every((cell, i) => cell.trim() === sheet.header[i]?.trim())) continue;
    if (cells.slice(sheet.header.length).some((cell) => cell.trim() !== '')) {
      const hint = msg.quoteTheCell({ delimiter: sheet.delimiter ?? '' });
      findings.problem(row, usageError(msg.tooManyCells, hint));
      continue;
    }
    const { agent, keepsName } = agentOf(row) ?? {};
    if (!agent) continue;

    const place = { row: row.row, agent: showName(labelOf(agent)) };
    const base = baseOf(agent.uuid, marks.get(row));
    // Retiring an agent deletes its namespace, and writing any cell would create it again.
    if (base.sheet && isGone(agent.state) && agent.values.size === 0 && !options.deleted) {
      findings.passedOver.push({ ...place, reason: 'retired' });
      continue;
    }
    if (keepsName && base.sheet && !options.overwrite && wasOfAnother(marks.get(row), agent)) {
      findings.passedOver.push({ ...place, reason: 'renamed' });
      continue;
    }
    if (isHandMade) checkCycle(row, agent);
    const report = ({ title }: SheetColumn, error: CliError): void =>
      findings.problem({ ...place, column: title }, error);
    for (const [column, error] of dittoProblems.get(row) ?? []) report(column, error);
    for (const { title } of columns.fields.filter((column) => isNoPlace(column, cells))) {
      findings.passedOver.push({ ...place, column: title, reason: 'no-place' });
    }
    const fields = columnsFor(row, columns, report);
    const statements = readRow(row, keepsName ? fields.filter(isNotName) : fields, {
      agent,
      base,
      style,
      isLossy: sheet.isLossy,
      isHandMade,
      overwrite: options.overwrite,
      passOver: (reason, { title }) =>
        findings.passedOver.push({ ...place, column: title, reason }),
      report,
    });
    const values = [...statements].map(([key, { column, value, text }]) => ({
      agent,
      key,
      value,
      text,
      place: { ...place, column: column.title },
    }));
    merge.addRow(agent, values, base);
    for (const detail of row.leftOut ?? []) {
      findings.passedOver.push({ ...place, reason: 'unusable', detail });
    }
  }

  const notes = [...findings.notes(), ...hiddenRowNotes(sheet, merge.toWrite)];
  if (columns.ignored.length > 0) notes.unshift(msg.ignoredColumns({ titles: columns.ignored }));
  if (style.overruling) notes.push(msg.orderOverruled({ order: style.overruling }));
  return { merge, findings, notes };
}

/** Whether the row was exported for another agent, which then had the name that this one has now. */
function wasOfAnother(marks: ExportMarks | undefined, { uuid, values }: Agent): boolean {
  if (!marks || marks.agent === agentMark(uuid)) return false;
  const { key } = FIELD.name;
  return marks.held(key, comparable(key, values.get(key))) === true;
}

function isNotName({ key }: { key: string }): boolean {
  return key !== FIELD.name.key;
}
