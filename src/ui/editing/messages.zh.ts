import { translation } from '../../core/language';
import type { msg } from './messages';

export default translation<typeof msg>('editing', {
  returnedAtOnce:
    '编辑器命令立即返回了。如果窗口还开着，下次请让命令等待窗口关闭，例如 EDITOR="code --wait"。',
  editorNotFound: ({ editor }) => `找不到编辑器 ${editor}。`,
  setEditor: '请设置环境变量 VISUAL 或 EDITOR。',
  editorFailed: ({ exit }) =>
    `编辑器${exit === null ? '被信号终止' : `的退出码为 ${exit}`}，没有做任何更改。`,
  cannotWriteDraft: ({ folder, reason }) => `无法在 ${folder} 中写入草稿：${reason}。`,
  setTmpdir: '请把 TMPDIR 设为可写入的目录。',
  noTerminal: '当前没有可用于编辑的终端。',
  setEditorOrUseSet: '请设置 VISUAL 或 EDITOR，或改用 `set` 命令。',
  saveThenGoOn: '请先在编辑器里保存草稿，再按 Enter。继续吗？',
  editAgain: '重新编辑吗？',
  keptIn: ({ file }) => `你输入的内容保存在 ${file}`,
  draftLeft: ({ file }) => `之后对草稿的修改不会再写入主控。草稿保留在 ${file}`,

  howToEdit: '删除一行即可清除该字段。去掉行首的 # 即可设置该字段。',
  secretsLeftOut: ({ names }) => `以下字段是机密，不会显示，也不会改动：${names.join('、')}`,
  oneFieldPerLine: '请每行写一个 `字段: 值`。',
  givenTwice: '这个字段写了两次。',
  onLine: ({ line, field, problem }) => `第 ${line} 行：${field}：${problem}`,

  keyName: ({ key }) => key,
  anyJson: 'JSON',
  aJsonArray: 'JSON 数组',
  aJsonObject: 'JSON 对象',
  thirdPartyKey: ({ rule }) => `其他程序的键；${rule}`,
  regionHelp: '输入代码、地区名或旗帜；按 Backspace 清空',
  priceHelp: '每个周期的价格：4.99、$69/yr 或 ¥299/年',
  cycleHelp: '天数，或 月付、年付、1y、once',
  expiryHelp: '+1y 从今天算起；也可填 YYYY-MM-DD 或留空',
  movesBack: '到期时间会提前',
  secretHelp: '机密值，不显示；输入新值即可覆盖',
  tooLongHelp: '内容太长，请用 --editor 编辑',
  escapesHelp: '\\n 表示换行，\\\\ 表示反斜杠',
  flagHelp: ({ summary }) => `按 y 或 n；${summary}`,
  invalidAsStored: '现有的值无效',
  none: '无',
  long: '（内容太长）',
  tooLong: '这个值太长，无法在表单中编辑。请使用 --editor。',
});
