import { translation } from '../../core/language';
import { quote } from '../../core/values/text';
import type { msg } from './messages';

export default translation<typeof msg>('sheets', {
  row: ({ row, column, agent }) =>
    `第 ${row} 行${column === undefined ? '' : `，${column} 列`}${agent ? `（${agent}）` : ''}`,
  entry: ({ row, column, agent }) =>
    `第 ${row} 项${column === undefined ? '' : `，${column}`}${agent ? `（${agent}）` : ''}`,
  untitledColumn: ({ number }) => `第 ${number} 列`,

  emptyFile: ({ name }) => `${name} 是空的。`,
  oldWorkbook: ({ name }) => `${name} 是 .xls 工作簿，或者设置了密码。`,
  saveAsXlsx: '请另存为不带密码的 .xlsx 文件。',
  notWorkbook: ({ name }) => `--sheet 只能用于 .xlsx 工作簿，而 ${name} 不是工作簿。`,
  noHeader: ({ name }) => `在 ${name} 中找不到含有 uuid、name 或 hostname 列的表头。`,
  nameTheHeader:
    '请用 --map HEADER=name 指明哪一列是节点名称，或者先导出一份表格再修改：ngkv agent export -o fleet.xlsx',
  overLimit: ({ name, most, unit }) =>
    `${name} 超过了 ${most} ${{ row: '行', column: '列', cell: '个单元格' }[unit]}的上限。`,
  unclosedQuote: '单元格的引号没有正确闭合。',
  doubleTheQuote: '在带引号的单元格里，双引号要写成 ""。',

  badMap: ({ pair }) => `--map 的值 ${quote(pair)} 不是 HEADER=FIELD 的形式。`,
  mapExample: '请先写列标题，再写字段，例如 --map 说明=remark。',
  noFieldToMap: ({ field }) => `--map 指定的字段 ${quote(field)} 不存在。`,
  choices: ({ names }) => `可选的值有：${names.join('、')}。`,
  mappedTwice: ({ title }) => `--map 为 ${quote(title)} 列指定了两个不同的字段。`,
  noColumnToMap: ({ title }) => `表格中没有 --map 指定的 ${quote(title)} 列。`,
  secondColumn: ({ field, first }) => `这一列和 ${quote(first)} 列都对应 ${field}。`,
  ignoreColumn: ({ option }) => `要忽略这一列，请加上 ${option}。`,
  misspeltTitle: ({ field }) => `没有这个字段。这一列是不是 ${field}？`,
  mapOrIgnore: ({ map, ignore }) => `如果是，请加上 ${map}；如果不是，请加上 ${ignore}。`,
  noFields: ({ titles }) => `这些列都不是 ngkv 能识别的字段：${titles.join('、')}。`,
  mapAField: ({ fields }) =>
    `请用 --map HEADER=FIELD 指明各列对应的字段。可用的字段有：${fields.join('、')}。`,
  ignoredColumns: ({ titles }) =>
    `已忽略 ${titles.length} 列：${titles.join('、')}。要导入其中某一列，请指明它对应的字段或键，例如 \`--map 说明=remark\`。`,

  notChecked: '问题太多，从这一行起没有再检查。',
  tooManyCells: '这一行的单元格比表头多。',
  quoteTheCell: ({ delimiter }) => `含有 ${quote(delimiter)} 的单元格要用双引号括起来。`,
  twoAgents: ({ name, host }) => `名称 ${quote(name)} 和主机名 ${quote(host)} 属于两个不同的节点。`,
  noIdentity: '名称为空，无法确定对应哪个节点。',
  repeatedAgent: ({ row }) => `第 ${row} 行为同一个节点填写了不同的值。`,
  secondPrice: ({ first }) => `这一行在 ${quote(first)} 列也填了价格。`,
  keepOnePrice: ({ option }) => `请清空其中一个。如果这一列是由另一列算出来的，请加上 ${option}。`,
  changedMarks: '这个单元格由 ngkv 生成，但已被改动，因此无法判断这一行的哪些值被编辑过。',
  newerMarks: '这个单元格由更新版本的 ngkv 生成，当前版本无法读取。',
  exportAgain: '请重新导出；或者清空这个单元格，导入这一行的所有值。',

  bareCycle: ({ count }) => `无法确定 ${count} 的单位是月、年还是天。`,
  titleWithUnit: ({ months, years, days }) =>
    `请把列标题改为 ${quote(months)}、${quote(years)} 或 ${quote(days)}。`,
  writeFullYear: '请写成 YYYY-MM-DD；如果年份在最后，也可以加上 --date-order dmy 或 mdy。',
  madeDate: ({ text }) => `表格软件把这个单元格变成了日期 ${quote(text)}。`,
  cutNumber: ({ text }) => `${quote(text)} 是被表格软件截断的数字。`,
  retypeAsText: '请把这一列的格式设为文本，再重新输入。',
  dayCount: ({ text }) => `${quote(text)} 是表格软件内部的日期序列号，不是日期。`,
  formatAsDay: '请把这一列的格式设为 YYYY-MM-DD。',
  errorValue: ({ text }) => `${quote(text)} 是表格软件的错误提示，不是有效的值。`,
  uncalculated: '这个单元格是公式，但文件里没有保存计算结果。',
  recalculate: '请用表格软件打开工作簿，再保存一次。',
  minusOne: '价格 -1 在 Komari 中表示免费，在哪吒中表示按量付费。',
  writeFree: '请填写 0 或 free，或者留空。',
  emptyDitto: ({ text }) => `${quote(text)} 表示与上一行相同，但上一行的单元格没有值。`,
  writeValue: '请直接填写具体的值。',

  newer: ({ places }) =>
    `已跳过 ${places.length} 个未编辑的单元格，因为主控上的值在导出后已被修改或删除：${places.join('；')}。要以表格为准，请加上 --overwrite。`,
  unchecked: ({ places }) =>
    `已跳过 ${places.length} 个与主控不一致的私有单元格：${places.join('；')}。只有导出这份表格的机器才能判断私有单元格是否被编辑过。请在那台机器上导入，或改用 agent set。要让整张表格覆盖主控上的值，请加上 --overwrite。`,
  respelt: ({ places }) =>
    `已跳过 ${places.length} 个疑似被表格软件自动转换的单元格（例如 007 变成 7）：${places.join('；')}。如果确实要这样修改，请使用 agent set 或 key set。`,
  unencoded: ({ places }) =>
    `已跳过 ${places.length} 个单元格，其中有字符疑似在保存时变成了 ?：${places.join('；')}。对于价格，只跳过了货币，请核对货币是否正确。请把表格保存为 .xlsx 或“CSV UTF-8”。如果确实要存入 ?，请使用 agent set。`,
  retired: ({ places }) =>
    `已跳过 ${places.length} 行，因为对应的节点已退役：${places.join('；')}。要恢复这些值，请加上 --deleted 和 --overwrite。`,
  renamed: ({ places }) =>
    `已跳过 ${places.length} 行，因为其中的名称在导出后已归另一个节点使用：${places.join('；')}。要把这些值写入现在使用该名称的节点，请加上 --overwrite。`,
  unknown: ({ places }) =>
    `已跳过 ${places.length} 行，因为找不到对应的节点：${places.join('；')}。`,
  total: ({ places }) => `已跳过 ${places.length} 个合计行：${places.join('；')}。`,
  noPlace: ({ places }) =>
    `已跳过 ${places.length} 个单元格，因为 ngkv 无法从中识别出国家、地区或城市：${places.join('；')}。要设置地区，请填写国家或地区的代码或名称。`,
  unusable: ({ places }) => `有 ${places.length} 个值无法原样导入：${places.join('')}`,
  hiddenRows: ({ places }) =>
    `这些更改包含 ${places.length} 个被隐藏或被筛选掉的行：${places.join('；')}。`,
  orderOverruled: ({ order }) => `表格中的日期表明其顺序是 ${order}，因此没有采用 --date-order。`,
  unreadableImports: ({ path }) => `无法读取这份表格以往的导入记录：${path}`,
  importNotRecorded: ({ reason }) =>
    `无法保存这次导入的记录：${reason}。再次编辑这些单元格之前，请重新导出。`,

  unmatched: '有些行无法对应到节点，没有写入任何内容。',
  skipUnknown: '要跳过还没有安装 Agent 的机器，请加上 --skip-unknown。',
  conflicts: ({ count }) => `有 ${count} 个单元格在表格中和主控上都被修改过，没有写入任何内容。`,
  changedOnServer: ({ cell, stored }) => `表格中是 ${cell}，而主控上已改为 ${stored}。`,
  deletedOnServer: ({ cell }) => `表格中是 ${cell}，而主控上的值已被删除。`,
  billChangedOnServer: ({ cell, key, stored }) =>
    `表格中是 ${cell}，而主控上同一账单的 ${key} 已改为 ${stored}。`,
  billDeletedOnServer: ({ cell, key }) => `表格中是 ${cell}，而主控上同一账单的 ${key} 已被删除。`,
  settleConflicts:
    '要保留主控上的值，请清空对应的单元格；要让整张表格覆盖主控上的值，请加上 --overwrite。',
  settleBill: '要保留对账单的编辑，请把主控上的改动也填到表格里。',
});
