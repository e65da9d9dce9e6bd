import { translation } from '../core/language';
import type { msg } from './messages';

export default translation<typeof msg>('sandbox', {
  overlayNeedsFrom: '--overlay 覆盖的是 --from 清单中的键，请同时给出 --from。',
  tooSmall: '沙盒的容量装不下这些数据。',
  raiseMaxKeys: '请用更大的 --max-keys 启动。',
  portInUse: ({ port }) => `端口 ${port} 已被占用。`,
  cannotListen: ({ port, reason }) => `无法监听端口 ${port}：${reason}。`,
  useAnotherPort: '请换一个端口，或用 --port 0 自动选择空闲端口。',
  serving: '沙盒正在内存中运行，按 Ctrl-C 结束。',
  noTerminal:
    '当前没有终端，无法打开 shell，因此只列出所有节点。在沙盒中运行命令：ngkv sandbox -- COMMAND',
  welcome: '在这个 shell 中，ngkv 连接的是内存中的沙盒。输入 exit 即可退出并丢弃它。',
  tryThese: ({ commands }) => `可以试试：${commands.join(' · ')}`,
  gone: '沙盒已丢弃。从现在起，ngkv 连接的是你真实的主控。',
  noSuchCommand: ({ command }) => `无法运行 ${command}：没有这个命令。`,
  cannotRun: ({ command, reason }) => `无法运行 ${command}：${reason}。`,
});
