import { translation } from '../../../core/language';
import { formatBytes, quote } from '../../../core/values/text';
import type { msg } from './messages';

export default translation<typeof msg>('workbook', {
  tooLarge: ({ name, limit }) => `${name} 解压后超过了 ${formatBytes(limit)} 的上限。`,
  copyTheSheet: '请把节点所在的工作表单独复制到一个新的工作簿。',
  damaged: ({ name }) => `${name} 已损坏，或者不是 .xlsx 工作簿。`,
  saveAgain: '请用表格软件打开，再另存为 .xlsx 或“CSV UTF-8”。',
  noSuchSheet: ({ name, sheet }) => `${name} 中没有名为 ${quote(sheet)} 的工作表。`,
  sheets: ({ sheets }) => `其中的工作表有：${sheets.map(quote).join('、')}。`,
  manySheets: ({ name, sheets }) =>
    `${name} 中有多个工作表都列有节点：${sheets.map(quote).join('、')}。`,
  chooseSheet: '请用 --sheet NAME 选择其中一个。',
});
