import { translation } from '../core/language';
import { quote } from '../core/values/text';
import type { msg } from './scope.messages';

export default translation<typeof msg>('scope', {
  emptyPart: ({ pattern }) => `通配模式 ${quote(pattern)} 的命名空间或键是空的。`,
  howToWrite: '请写成 NS 或 NS/KEY；* 可匹配任意内容。',
});
