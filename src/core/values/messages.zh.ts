import { translation } from '../language';
import type { msg } from './messages';

export default translation<typeof msg>('values', {
  noCommand: '（命令中含有控制字符或机密，不予显示）',

  // Values that the server cannot store
  tooDeep: ({ most }) => `值的嵌套超过了 ${most} 层。`,
  tooLarge: '值超过了主控能接受的上限 10 MiB。',
  tooManyParts: '值中的列表和对象超过了 200 万个的上限。',
  wideInteger: '整数超出了 64 位，存入主控会丢失精度。',
  storeAsString: '请改用字符串保存。',
  hugeNumber: '数字超出了 ±1e308，主控存入后将无法读取。',
  brokenText: '文本不是有效的 Unicode：其中有不成对的代理码元。',

  // JSON Pointers
  notPointer: ({ flag, text }) => `${flag} 需要 JSON Pointer（如 /hosts/0/port），不能是 ${text}。`,
  pointerForm: '每个名称前都要加 /。名称中的 / 写作 ~1，~ 写作 ~0。',
  noMember: ({ member, where }) => `${where} 中没有字段 ${member}。`,
  shortArray: ({ path, length }) =>
    `${path ? `${path} ` : '这个值'}是有 ${length} 项的列表，下标从 0 开始。要追加一项，请把下标写成 -。`,
  noMembers: ({ path }) => `${path ? `${path} ` : '这个值'}既不是对象，也不是列表。`,
});
