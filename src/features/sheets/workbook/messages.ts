import { messages } from '../../../core/language';
import { formatBytes, quote } from '../../../core/values/text';

export const msg = messages('workbook', {
  tooLarge: ({ name, limit }: { name: string; limit: number }) =>
    `${name} is over the limit of ${formatBytes(limit)} when it is unpacked.`,
  copyTheSheet: 'Copy the sheet of agents to a workbook of its own.',
  damaged: ({ name }: { name: string }) => `${name} is damaged, or is not an .xlsx workbook.`,
  saveAgain: 'Open it in a spreadsheet, and save it as .xlsx or as "CSV UTF-8".',
  noSuchSheet: ({ name, sheet }: { name: string; sheet: string }) =>
    `${name} has no sheet ${quote(sheet)}.`,
  sheets: ({ sheets }: { sheets: string[] }) => `It has ${sheets.map(quote).join(', ')}.`,
  manySheets: ({ name, sheets }: { name: string; sheets: string[] }) =>
    `${name} has more than one sheet of machines: ${sheets.map(quote).join(', ')}.`,
  chooseSheet: 'Choose one with --sheet NAME.',
});
