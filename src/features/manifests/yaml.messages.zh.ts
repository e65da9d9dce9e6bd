import { translation } from '../../core/language';
import { formatBytes, quote } from '../../core/values/text';
import type { msg } from './yaml.messages';

/** The parser complains in English. What it seldom says is quoted as it is. */
const COMPLAINTS: [RegExp, string][] = [
  [/^tab characters/, '缩进不能使用制表符（Tab），请改用空格'],
  [/^bad indentation of a mapping/, '缩进不正确，或者含冒号的值没有加引号'],
  [/^bad indentation of a sequence/, '列表项的缩进不正确'],
  [/^deficient indentation/, '缩进不足，或者前面的引号、括号没有闭合'],
  [/^unexpected end .* double quoted/, '双引号没有闭合'],
  [/^unexpected end .* single quoted/, '单引号没有闭合'],
  [/^unexpected end .* flow collection/, '方括号或花括号没有闭合'],
  [/^missed comma/, '两项之间缺少逗号'],
  [/^expected the node content/, '多了一个逗号'],
  [/^expected ':'|^can not read a block mapping/, '键的后面缺少冒号和空格'],
  [/^a whitespace character is expected/, '冒号后面缺少空格'],
  [/^end of the stream or a document/, '这里有多余的内容，请检查缩进和引号'],
  [/^unknown escape|^expected hexadecimal/, '双引号中的反斜杠转义无效'],
  [/non-printable|^expected valid JSON character/, '含有不可打印的字符'],
];

export default translation<typeof msg>('yaml', {
  line: ({ file, line }) => `${file}:${line}`,

  // Limits
  needsMemory: ({ file, bytes }) =>
    `${file} 所需的内存超过了 Node.js 可用的 ${formatBytes(bytes)}。`,
  howToFit: '请分批应用，或调大 NODE_OPTIONS 中的 --max-old-space-size。',
  tooManyLines: ({ file }) => `${file} 的行数与逗号数合计超过了 400 万的上限。`,
  tooManyMembers: ({ file }) => `${file} 中的列表、对象和字段合计超过了 800 万的上限。`,
  splitIt: '请把它拆成多个文件。',
  tooManyAliases: '别名展开后超过了 256 MiB 或 400 万个值的上限。',
  tooDeep: ({ most }) => `有一个值的嵌套超过了 ${most} 层。`,

  // Syntax
  invalid: ({ complaint }) =>
    `不是有效的 YAML 或 JSON：${COMPLAINTS.find(([words]) => words.test(complaint))?.[1] ?? `解析器报告“${complaint}”`}。`,
  codeFence: '不是有效的 YAML 或 JSON：请删掉前后的 ``` 行。',
  slashComment: '不是有效的 YAML 或 JSON：JSON 不支持注释，YAML 的注释以 # 开头。',
  wideSpace: '不是有效的 YAML 或 JSON：请把全角空格或不换行空格改成半角空格。',
  wideColon: '不是有效的 YAML 或 JSON：请把全角冒号（：）改成半角冒号加一个空格。',
  noAnchor: '别名（*）引用的锚点没有在前面定义。以 * 开头的文本请加引号。',
  keyNotText: '键必须是纯文本。以 {、[ 或 ! 开头的文本请加引号。',
  mergesMaps: '<< 只能合并对象。',

  // Values
  unknownTag: '这个值以 ! 开头，会被当作 YAML 标记，但这里不支持该标记。',
  knownTags: '请使用 !env NAME、!file PATH 或 !delete；以 ! 开头的文本请加引号。',
  misplacedDelete: '!delete 删除的是整个键，只能单独写在键名后面：`old_key: !delete`。',
  cutByComment: ({ line }) => `第 ${line} 行的 # 会被当作注释的开头，它后面的内容会丢失。`,
  quoteOrSpace: '请给整个值加上引号；如果确实是注释，请在 # 后加一个空格。',
  notOfTag: ({ line, tag }) => `第 ${line} 行的值不是有效的 ${tag}。`,
  notJson: ({ line }) => `第 ${line} 行有一个值不是 JSON。`,
  useDoubleQuotes: '文本请加双引号。',
  memberTwice: ({ member, line }) => `字段 ${quote(member)} 在第 ${line} 行再次出现，且值不同。`,
});
