import { translation } from '../../core/language';
import type { msg } from './export.messages';

export default translation<typeof msg>('sheet-export', {
  onlyXlsx: 'ngkv 只能导出 .xlsx 格式的工作簿。',
  useXlsx: '请改用 -o fleet.xlsx。',
  denied: ({ count }) => `当前 Token 无权读取 ${count} 个节点的全部元数据。`,
  tooLong: ({ paths }) =>
    `这些值太长，工作簿的单元格放不下，因此没有导出（可改用 CSV）：${paths.join('、')}`,
});
