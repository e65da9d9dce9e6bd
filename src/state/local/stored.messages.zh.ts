import { translation } from '../../core/language';
import type { msg } from './stored.messages';

export default translation<typeof msg>('stored-files', {
  damaged: '它已损坏。',
  newer: '它来自更新版本的 ngkv。',
  unreadable: ({ reason }) => `它无法读取（${reason}）。`,
});
