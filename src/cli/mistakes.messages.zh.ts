import { translation } from '../core/language';
import type { msg } from './mistakes.messages';

export default translation<typeof msg>('mistakes', {
  unknownCommand: ({ word }) => `没有 ${word} 这个命令。`,
  unknownOption: ({ flag }) => `没有 ${flag} 这个选项。`,
  needsSubcommand: ({ command }) => `${command} 后面还需要一个子命令。`,
  missingArgument: ({ name }) => `缺少必填参数 <${name}>。`,
  tooManyArguments: ({ command }) => `${command} 的参数太多了。`,
  needsValue: ({ flag }) => `${flag} 需要一个值。`,
  takesNoValue: ({ flag }) => `${flag} 不接受值。`,
  conflict: ({ flag, other }) => `${flag} 不能和 ${other} 一起使用。`,
  tokenAsArgument: '不能把 Token 写在命令行里，否则其他用户可能看到。',
  giveTokenSafely: '请设置 NODEGET_TOKEN，或使用 --token-file。',
  dashedArgument: '有一个参数以 - 开头，但它不是选项。',
  putDashesFirst: '请在这样的值前面加上 --。',
  agentsAfterOption: '节点要写在 --agent 后面。',
  quoteSpaces: '含空格的值要加引号。',
  argumentsFirst: '如果某个选项可以接多个值，请把参数写在它前面。',
  usage: ({ line }) => `用法：${line}`,
  example: ({ command }) => `常见用法：${command}`,
  seeHelp: ({ command }) => `查看帮助：${command} --help`,
  didYouMeanOneOf: ({ guesses }) => `你是不是想输入 ${guesses.join('、')}？`,
  useInstead: ({ command }) => `请改用：${command}`,
});
