import { translation } from '../core/language';
import type { msg } from './at-names.messages';

export default translation<typeof msg>('at-names', {
  isAgentName: ({ atName }) => `这是节点的名称。要指定它的命名空间，请写成 ${atName}`,
});
