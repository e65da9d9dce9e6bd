import { translation } from '../core/language';
import type { msg } from './messages';

export default translation<typeof msg>('cli', {
  usageHeading: '用法:',
  argumentsHeading: '参数：',
  optionsHeading: '选项：',
  commandsHeading: '命令：',
  sharedHeading: '通用选项（说明见 ngkv --help）：',
  examplesHeading: '示例：',
  optionsPlaceholder: '[选项]',
  commandPlaceholder: '[命令]',
  withChoices: ({ help, choices }) => `${help}：${choices.join('、')}`,
  oneOfItsTags: '节点的某一个标签',
  empty: ({ what }) => `${what} 为空。`,
  notAChoice: ({ what, choices, given }) =>
    `${what} 只能是 ${choices.join('、')} 之一，不能是 ${given}。`,
  followedByOption: ({ flag, follower }) => `${flag} 需要一个值，后面却是选项 ${follower}。`,
  valueAfterEquals: ({ flag }) => `如果值本身就像选项，请写在 = 后面，例如 ${flag}=--x`,
  givenTwice: ({ flag }) => `${flag} 指定了两次。`,
});
