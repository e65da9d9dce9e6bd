import { translation } from '../../core/language';
import { showName } from '../../core/values/text';
import type { msg } from './messages';

const SHOWN = {
  public: '任何人都能读取它',
  lists: '它会显示在列表中',
  exports: '它会出现在导出的文件中',
};

export default translation<typeof msg>('transfer', {
  samePlace: '来源和目标相同。',
  marker: ({ key }) => `${key} 是主控用来标记命名空间的键，不能复制或移动。`,
  copyNamespace: '如需复制命名空间：ngkv ns copy',
  keyTaken: ({ path }) => `${path} 已有其他值，没有写入任何内容。`,
  namespaceTaken: ({ namespace, count }) =>
    `${showName(namespace)} 中有 ${count} 个键与来源不一致，没有写入任何内容。`,
  forceToMerge: '如需合并进去，请加上 --force。',
  wouldBeReplaced: ({ key }) => `${showName(key)} 会被覆盖`,
  wouldStay: ({ key }) => `${showName(key)} 会保留`,
  cannotReadSource: ({ namespace }) =>
    `当前 Token 无权读取 ${showName(namespace)} 的全部键，因此无法完整复制。`,
  cannotReadDestination: ({ namespace }) =>
    `当前 Token 无权读取 ${showName(namespace)} 的全部键，因此无法判断复制会覆盖什么。`,
  changedMeanwhile: '其他人在此期间修改了来源或目标，没有写入任何内容。',
  alreadySame: '目标已有相同的内容。',
  publishesSecret: ({ from }) => `任何人都能读取这个键，而 ${from} 是机密值。`,
  exposes: ({ from, to, kind, shownIn }) =>
    `这会把${kind === 'secret' ? '机密值' : '私有值'} ${from} 写入 ${to}，之后${SHOWN[shownIn]}。`,
});
