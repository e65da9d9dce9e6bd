import { translation } from '../../core/language';
import type { msg } from './messages';

const PARTS: Record<string, string> = { title: '标题', description: '描述' };

export default translation<typeof msg>('frontend', {
  part: ({ name }) => PARTS[name] ?? name,
  notSet: '（未设置）',
  notTokenKey:
    '--token-key 必须是 16 位字母和数字，即 Token 中冒号前的部分，不要带上冒号后的 Secret。',
  stdinTwice: '--head-file 和 --body-file 中只能有一个从标准输入读取。',
  notForToken: ({ name }) => `不能为 Token 单独设置${PARTS[name] ?? name}。`,
  setForTheme: ({ name }) => `请去掉 --token-key，为主题设置 --${name}。`,
  nothingToSet: '没有要设置的内容。',
  whatToGive: '请指定 --title、--description、--head-file 或 --body-file。',
  noSuchToken: ({ key }) => `没有 key 为 ${key} 的 Token，因此不会有访客看到这些内容。`,
});
