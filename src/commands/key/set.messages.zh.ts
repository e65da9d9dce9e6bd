import { translation } from '../../core/language';
import { quote } from '../../core/values/text';
import type { msg } from './set.messages';

export default translation<typeof msg>('keySet', {
  starInKey: ({ key }) => `键名不能包含 *：${quote(key)}。`,
  usePrefix: '如需操作多个键，请使用前缀：`key list NS PREFIX`、`key del NS --prefix PREFIX`。',
  starInPrefix: ({ prefix }) => `前缀是纯文本，不支持通配符：${quote(prefix)}。`,
  leaveOutStar: '请去掉 *。',
  createAnyway: ({ command }) => `如果确实要创建同名的命名空间：${command}`,
  valueOrFile: '请在 VALUE 和 --file 中指定一个，且只能指定一个。',
  howToPipe: '如需从标准输入读取，请使用 --file -',
  member: ({ pointer, path }) => `${path} 的 ${pointer}`,
  absent: ({ place }) => `${place} 不存在，没有写入任何内容。`,
  otherValue: ({ place }) => `${place} 的当前值与 --if-value 不同，没有写入任何内容。`,
  exists: ({ place }) => `${place} 已存在，保持不变。`,
  lookFirst: '再次运行这个命令之前，请先用 `key get` 查看当前值。',
});
