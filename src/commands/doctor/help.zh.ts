import { translation } from '../../core/language';

export default translation('help', {
  'Find values that are harmful or have no effect, and exit with 8 on errors':
    '检查有害或不起作用的值；发现错误时退出码为 8',
  'fix what has only one possible fix; nothing is deleted':
    '修复只有一种改法的问题，不会删除任何内容',
});
