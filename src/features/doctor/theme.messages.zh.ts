import { translation } from '../../core/language';
import { someOf } from '../../core/words.zh';
import type { msg } from './theme.messages';

const POWERS = { run: '执行命令', write: '更改数据', 'read-secrets': '读取机密或私有的值' };

export default translation<typeof msg>('doctor-themes', {
  refused: ({ key }) =>
    key ? `Token ${key} 已被删除，或已更换 Secret。` : '为本主控填写的 Token 不被主控接受。',
  expired: ({ key }) => `Token ${key} 已过期。`,
  mayDo: ({ key, powers }) => `Token ${key} 可以${powers.map((each) => POWERS[each]).join('、')}。`,
  deadInTheme:
    'Token 失效后，主题不会显示本主控的任何节点。请在控制面板中给主题换一个可用的访客 Token。',
  deadPreset:
    '控制面板会把这个键里的 Token 提供给主题，用上失效 Token 的主题不会显示任何节点。请更换该 Token，或删除这一项。',
  tooPowerful:
    '主题的 config.json 是公开的，任何人都能使用其中的 Token。该 Token 可能已被复制，请删除它，并在控制面板中给主题换一个访客 Token。',
  superToken:
    '这个主题公开的 config.json 里有 SuperToken，任何人都能接管主控，并在所有节点上执行命令。请在控制面板中给主题换一个访客 Token，然后在主控所在的机器上更换 SuperToken，并检查有没有不是你创建的 Token、定时任务和 Worker。',

  needsSuper: '只有 SuperToken 能列出主题，所以没有检查它们的 config.json。',
  unread: ({ buckets }) => `主控无法读取 ${someOf(buckets)} 的 config.json，所以没有检查。`,
  allForeign: ({ buckets }) =>
    `${someOf(buckets)} 中的 Token 在本主控上不存在，填写的也是其他地址，所以没有检查。`,
});
