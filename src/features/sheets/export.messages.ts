import { messages } from '../../core/language';
import { plural } from '../../core/values/text';

export const msg = messages('sheet-export', {
  onlyXlsx: 'The only workbook that ngkv writes is .xlsx.',
  useXlsx: 'Use -o fleet.xlsx.',
  denied: ({ count }: { count: number }) =>
    `This token may not read all the metadata of ${plural(count, 'agent')}.`,
  tooLong: ({ paths }: { paths: string[] }) =>
    `Left out the values that are too long for a workbook's cell (CSV can hold them): ${paths.join(', ')}`,
});
