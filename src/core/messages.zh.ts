import { translation } from './language';
import type { common } from './messages';
import { quote } from './values/text';

const REASONS: Record<string, string> = {
  EACCES: '没有权限',
  EEXIST: '文件已存在',
  EFBIG: '文件过大',
  EISDIR: '这是一个目录',
  ENOENT: '文件或目录不存在',
  ENOSPC: '磁盘空间不足',
  ENOTDIR: '路径中有一段不是目录',
  EPERM: '不允许此操作',
  EROFS: '文件系统是只读的',
};

export default translation<typeof common>('common', {
  // A sentence that ends in a command has no full stop, so a space must follow it.
  sentences: ({ all }) =>
    all
      .map((each) => each.replace(/[^。？！]$/, '$& '))
      .join('')
      .trimEnd(),
  verbatim: ({ text }) => text,
  at: ({ place, what }) => `${place}: ${what}`,
  list: ({ items }) => items.join('、'),
  andMore: ({ count }) => `……另有 ${count} 项`,
  didYouMean: ({ guess }) => `你是不是想输入 ${guess}？`,
  cannotRead: ({ name, reason }) => `无法读取 ${name}：${reason}。`,
  addForce: '如需覆盖，请加上 --force。',
  forExample: ({ words }) => `例如：${words}`,
  isVariableUnset: '是不是有 shell 变量没有设置？',
  nothingWritten: '没有写入任何内容。',
  nothingChanged: '没有做任何更改。',
  problems: ({ count }) => `发现 ${count} 个问题，没有写入任何内容。`,
  cancelled: '已取消，没有做任何更改。',
  nobodyToAsk: '这需要确认，但当前没有终端可供询问。',
  noSuchRisk: ({ code }) => `没有代码为 ${quote(code)} 的风险。`,
  riskCodes: ({ codes }) => `可用的代码有：${codes.join('、')}。`,
  reason: ({ errno = '', words }) => REASONS[errno] ?? words.replace(/[.。]$/, ''),
  bug: ({ error }) => `ngkv 遇到了程序错误：${error}`,
  reportBug: '请加上 --verbose 再运行一次，并附上输出向我们反馈。',
  errorLabel: '错误:',
  hintLabel: '提示:',
  noteLabel: '注意:',
  cannotWriteOutput: ({ reason }) => `无法写出结果：${reason}。`,
  makeRoom: '请腾出空间，或把输出写到别处。',
  changedAllTheSame: '主控的更改已经生效。',
});
