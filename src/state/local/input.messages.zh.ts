import { translation } from '../../core/language';
import { formatBytes, quote } from '../../core/values/text';
import type { msg } from './input.messages';

export default translation<typeof msg>('input', {
  standardInput: '标准输入',
  line: ({ name, line }) => `${name}:${line}`,
  tooLarge: ({ name, limit }) => `${name} 超过了 ${formatBytes(limit)} 的上限。`,
  unknownEncoding: ({ label }) => `无法识别编码 ${quote(label)}。`,
  commonEncodings: '可以试试 gbk、big5、shift_jis 或 windows-1252。',
  garbled: ({ encoding }) =>
    `内容不是 ${encoding} 编码的文本。请把文件另存为 UTF-8，或指定它的编码，例如 --encoding gbk。`,
  emptyPipe: ({ name }) => `没有读到任何内容（${name}）。是不是管道中前面的命令失败了？`,
  howToStoreEmpty: "没有写入任何内容。如果要存入空字符串，请把值写成 ''。",
});
