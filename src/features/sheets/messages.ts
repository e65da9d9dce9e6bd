import { messages } from '../../core/language';
import { plural, quote } from '../../core/values/text';

export const msg = messages('sheets', {
  // Places in a sheet.
  row: ({ row, column, agent }: { row: number; column?: string; agent?: string }) =>
    `row ${row}${column === undefined ? '' : `, column ${column}`}${agent ? ` (${agent})` : ''}`,
  entry: ({ row, column, agent }: { row: number; column?: string; agent?: string }) =>
    `entry ${row}${column === undefined ? '' : `, ${column}`}${agent ? ` (${agent})` : ''}`,
  untitledColumn: ({ number }: { number: number }) => `number ${number}`,

  // The file.
  emptyFile: ({ name }: { name: string }) => `${name} is empty.`,
  oldWorkbook: ({ name }: { name: string }) => `${name} is an .xls workbook, or has a password.`,
  saveAsXlsx: 'Save it as .xlsx, with no password.',
  notWorkbook: ({ name }: { name: string }) =>
    `--sheet works only with an .xlsx workbook, and ${name} is not one.`,
  noHeader: ({ name }: { name: string }) =>
    `${name} has no header row with a uuid, a name or a hostname column.`,
  nameTheHeader:
    "Name the column of agents' names with --map HEADER=name, or start from an export: ngkv agent export -o fleet.xlsx",
  overLimit: ({
    name,
    most,
    unit,
  }: {
    name: string;
    most: number;
    unit: 'row' | 'column' | 'cell';
  }) => `${name} is over the limit of ${plural(most, unit)}.`,
  unclosedQuote: 'A quoted cell is not closed properly.',
  doubleTheQuote: 'Write a quote inside a quoted cell as "".',

  // Columns.
  badMap: ({ pair }: { pair: string }) => `--map: ${quote(pair)} is not HEADER=FIELD.`,
  mapExample: "Give a column's title and then a field, as in --map Notes=remark.",
  noFieldToMap: ({ field }: { field: string }) => `--map: There is no field ${quote(field)}.`,
  choices: ({ names }: { names: string[] }) => `The choices are: ${names.join(', ')}.`,
  mappedTwice: ({ title }: { title: string }) => `--map: ${quote(title)} is given two fields.`,
  noColumnToMap: ({ title }: { title: string }) =>
    `There is no column ${quote(title)}, which --map names.`,
  secondColumn: ({ field, first }: { field: string; first: string }) =>
    `This is the second column for ${field}, after ${quote(first)}.`,
  ignoreColumn: ({ option }: { option: string }) => `To ignore this column, add ${option}.`,
  misspeltTitle: ({ field }: { field: string }) => `There is no such field. Did you mean ${field}?`,
  mapOrIgnore: ({ map, ignore }: { map: string; ignore: string }) =>
    `Add ${map} if so, and ${ignore} if not.`,
  noFields: ({ titles }: { titles: string[] }) =>
    `None of these columns is a field that ngkv knows: ${titles.join(', ')}.`,
  mapAField: ({ fields }: { fields: string[] }) =>
    `Say what a column holds with --map HEADER=FIELD. The fields are: ${fields.join(', ')}.`,
  ignoredColumns: ({ titles }: { titles: string[] }) =>
    `Ignored ${plural(titles.length, 'column')}: ${titles.join(', ')}. To import one, name its field or key, as in --map Notes=remark.`,

  // Rows.
  notChecked: 'The rows from here on were not checked, because there are too many problems.',
  tooManyCells: 'The row has more cells than the header.',
  quoteTheCell: ({ delimiter }: { delimiter: string }) =>
    `Put quotes around a cell that holds ${quote(delimiter)}.`,
  twoAgents: ({ name, host }: { name: string; host: string }) =>
    `${quote(name)} is one agent's name, and ${quote(host)} is another agent's host name.`,
  noIdentity: 'The name is empty, so no agent can be matched.',
  repeatedAgent: ({ row }: { row: number }) => `Row ${row} gives this agent another value.`,
  secondPrice: ({ first }: { first: string }) => `The row has a price under ${quote(first)} too.`,
  keepOnePrice: ({ option }: { option: string }) =>
    `Empty one of the two cells. If this column is calculated from the other, add ${option}.`,
  changedMarks:
    'ngkv wrote this cell, and it has been changed, so ngkv cannot tell which values in the row were edited.',
  newerMarks: 'A newer ngkv wrote this cell, and this version cannot read it.',
  exportAgain: "Export again, or empty the cell to import all of the row's values.",

  // Cells.
  bareCycle: ({ count }: { count: number }) => `${count} could be months, years or days.`,
  titleWithUnit: ({ months, years, days }: { months: string; years: string; days: string }) =>
    `Rename the column to ${quote(months)}, ${quote(years)} or ${quote(days)}.`,
  writeFullYear: 'Write YYYY-MM-DD, or add --date-order dmy or mdy if the year is last.',
  madeDate: ({ text }: { text: string }) =>
    `A spreadsheet has turned this cell into the date ${quote(text)}.`,
  cutNumber: ({ text }: { text: string }) =>
    `${quote(text)} is a number that a spreadsheet has cut short.`,
  retypeAsText: 'Format the column as text, and type the value again.',
  dayCount: ({ text }: { text: string }) =>
    `${quote(text)} is a spreadsheet's count of days, not a date.`,
  formatAsDay: 'Format the column as YYYY-MM-DD.',
  errorValue: ({ text }: { text: string }) =>
    `${quote(text)} is a spreadsheet's error, not a value.`,
  uncalculated: 'The cell holds a formula whose result was not saved.',
  recalculate: 'Open the workbook in a spreadsheet, and save it again.',
  minusOne: 'A price of -1 means free in Komari, and pay-as-you-go in Nezha.',
  writeFree: 'Write 0 or free, or leave the cell empty.',
  emptyDitto: ({ text }: { text: string }) =>
    `${quote(text)} stands for the cell above, which holds no value.`,
  writeValue: 'Write the value itself.',

  // What was skipped, and other notes.
  newer: ({ places }: { places: string[] }) =>
    `Skipped ${plural(places.length, 'unedited cell')} where the server's value has been changed or deleted since the export: ${places.join('; ')}. To write the sheet's values anyway, add --overwrite.`,
  unchecked: ({ places }: { places: string[] }) =>
    `Skipped ${plural(places.length, 'private cell')} where the server has another value: ${places.join('; ')}. For private cells, only the machine that made the export can tell an edit from an old value. Import the sheet there, or use agent set. To write all of the sheet's values anyway, add --overwrite.`,
  respelt: ({ places }: { places: string[] }) =>
    `Skipped ${plural(places.length, 'cell')} that a spreadsheet seems to have reformatted, as when 007 becomes 7: ${places.join('; ')}. If you meant that change, make it with agent set or key set.`,
  unencoded: ({ places }: { places: string[] }) =>
    `Skipped ${plural(places.length, 'cell')} where saving seems to have turned a character into ?: ${places.join('; ')}. In a price, only the currency was skipped, so check that it is right. Save sheets as .xlsx or "CSV UTF-8". To store a ?, use agent set.`,
  retired: ({ places }: { places: string[] }) =>
    `Skipped ${plural(places.length, 'row')} whose agent has been retired: ${places.join('; ')}. To restore their values, add --deleted and --overwrite.`,
  renamed: ({ places }: { places: string[] }) =>
    `Skipped ${plural(places.length, 'row')} whose name has passed to another agent since the export: ${places.join('; ')}. To write their values to the agent that has the name now, add --overwrite.`,
  unknown: ({ places }: { places: string[] }) =>
    `Skipped ${plural(places.length, 'row')} matching no agent: ${places.join('; ')}.`,
  total: ({ places }: { places: string[] }) =>
    `Skipped ${plural(places.length, 'row')} of totals: ${places.join('; ')}.`,
  noPlace: ({ places }: { places: string[] }) =>
    `Skipped ${plural(places.length, 'cell')} naming no country or city that ngkv knows: ${places.join('; ')}. To set the region, write the country's code or name.`,
  unusable: ({ places }: { places: string[] }) =>
    `${plural(places.length, 'value')} could not be imported as written: ${places.join(' ')}`,
  hiddenRows: ({ places }: { places: string[] }) =>
    `The changes include ${plural(places.length, 'hidden or filtered row')}: ${places.join('; ')}.`,
  orderOverruled: ({ order }: { order: string }) =>
    `--date-order was ignored, because the sheet's own dates show that their order is ${order}.`,
  unreadableImports: ({ path }: { path: string }) =>
    `The record of this sheet's earlier imports cannot be read: ${path}`,
  importNotRecorded: ({ reason }: { reason: string }) =>
    `Cannot save the record of this import: ${reason}. Export again before you edit the same cells.`,

  // Why an import stops.
  unmatched: 'Not every row matches an agent; nothing was written.',
  skipUnknown: 'To skip the rows of machines that have no agent yet, add --skip-unknown.',
  conflicts: ({ count }: { count: number }) =>
    `${plural(count, 'cell')} changed both in the sheet and on the server; nothing was written.`,
  changedOnServer: ({ cell, stored }: { cell: string; stored: string }) =>
    `The sheet has ${cell}, and the server has changed it to ${stored}.`,
  deletedOnServer: ({ cell }: { cell: string }) =>
    `The sheet has ${cell}, and the server has deleted it.`,
  billChangedOnServer: ({ cell, key, stored }: { cell: string; key: string; stored: string }) =>
    `The sheet has ${cell}, and the server has changed the same bill's ${key} to ${stored}.`,
  billDeletedOnServer: ({ cell, key }: { cell: string; key: string }) =>
    `The sheet has ${cell}, and the server has deleted the same bill's ${key}.`,
  settleConflicts:
    "Empty a cell to keep the server's value, or add --overwrite to write all of the sheet's values.",
  settleBill: "To keep an edit to a bill, copy the server's change into the sheet.",
});
