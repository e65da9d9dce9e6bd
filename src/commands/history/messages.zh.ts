import { translation } from '../../core/language';
import { someOf } from '../../core/words.zh';
import type { msg } from './messages';

export default translation<typeof msg>('history-commands', {
  id: 'ID',
  time: '时间',
  server: '主控',
  change: '更改',
  command: '命令',
  running: '进行中',
  undone: '已撤销',
  incomplete: '未完成',
  irreversible: '无法撤销',
  undoes: ({ id }) => `撤销 ${id}`,
  partlyUndone: '已部分撤销',
  elsewhere: '外部更改',
  withState: ({ state, change }) => `（${state}）${change}`,
  manyChanges: ({ command, count }) => `${command}：${count} 项更改`,
  between: ({ from, to }) => `${from} 至 ${to} 之间`,
  empty: '历史记录为空，或没有符合条件的记录。',
  nothingMatches: ({ id }) => `${id} 中没有符合条件的更改。`,
  seeEntry: ({ command }) => `查看完整记录：${command}`,

  otherServer: ({ id, server, uuid }) =>
    `${id} 是在另一个主控上写入的：${server}${uuid ? `（UUID 为 ${uuid}）` : ''}。`,
  chooseServer: '请用 --context 或 --url 选择那个主控。',
  needsSameToken: ({ id }) =>
    `${id} 更改的值里含有当时使用的 Token，而历史记录不会保存这个 Token。`,
  useSameToken: ({ key }) =>
    `请用那个 Token（Key 为 ${key}）来撤销，写法和 Secret 都要与当时相同。`,
  changedSince: ({ id, count }) =>
    `无法撤销 ${id}：有 ${count} 个键在那之后又被改过。没有做任何更改。`,
  undoRest: ({ command }) => `如需撤销其余部分：${command}`,
  seeOldValues: ({ command }) => `查看旧值：${command}`,
  onlyKeys: ({ steps }) => `撤销只能恢复键和命名空间，无法撤销以下操作：${steps}。`,
  newerElsewhere: ({ command }) => `这是你自己的写入。如需撤销更晚发生的外部更改：${command}`,
  needsId: ({ option }) => `使用 ${option} 时必须指定记录的 ID。`,
  findId: '查找 ID：ngkv history',
  leftChanged: ({ path }) => `${path} 保持不变，因为它在那之后又被改过。`,
  undoing: ({ id, time, command }) => `正在撤销 ${id}（${time}）：${command}`,
  mayArrive: ({ paths }) =>
    `以下写入当时没有收到响应，目前也未生效：${someOf(paths)}。如果之后才生效，请再撤销一次。`,
  undoesAll: ({ id }) => `此操作会撤销 ${id}。`,
  undoesKeys: ({ id }) => `此操作只会撤销 ${id} 对键的更改。`,

  howToFix: ({ fix }) => `修复方法：${fix}`,
  undoIt: ({ command }) => `如需撤销：${command}`,
  notKept: ({ count }) =>
    `有 ${count} 个旧值没有保存（加上 --secrets 才会保存机密），只能从备份恢复。`,
  started: ({ server }) => `已记录 ${server} 的基线。下次运行时会显示其他人所做的更改。`,
  partlyTracked: '当前 Token 无法读取整个键值存储，只会跟踪它能读到的部分。',
  cannotTrack: ({ reason }) => `无法保存跟踪文件：${reason}。`,
  setStateHome: '请把 XDG_STATE_HOME 设为可写入的目录。',
  found: ({ count, server, from, to }) =>
    `${from} 至 ${to} 之间，${server} 上有 ${count} 项外部更改。`,
});
