import { translation } from '../../core/language';

export default translation('help', {
  'Find values that are harmful or have no effect, and exit with 8 on errors':
    '检查有害或不起作用的值；发现错误时退出码为 8',
  "With the super token it also reads each theme's config.json, which is public, and reports a token there that no longer works or may do too much.":
    '使用 SuperToken 时，还会读取每个主题公开的 config.json，报告其中已失效或权限过大的 Token。',
  'fix what has only one possible fix; nothing is deleted':
    '修复只有一种改法的问题，不会删除任何内容',
});
