import { translation } from '../language';
import { quote } from '../values/text';
import { durationOf } from '../words.zh';
import type { msg } from './messages';

let regionNames: Intl.DisplayNames | undefined;

function regionName(code: string): string {
  regionNames ??= new Intl.DisplayNames('zh-Hans', { type: 'region', style: 'short' });
  return regionNames.of(code) ?? code;
}

export default translation<typeof msg>('conventions', {
  // Values in words
  duration: ({ counts, units }) => durationOf(counts, units),
  regionName: ({ code }) => regionName(code),
  region: ({ code }) => `"${code}"（${regionName(code)}）`,
  days: ({ days }) => `${days} 天`,
  once: '一次性',
  forEver: '永久',
  invalid: '无效',
  today: '今天',
  inDays: ({ days }) => `${days} 天后`,
  daysAgo: ({ days }) => `${days} 天前`,
  billingDay: ({ day, date }) => `每月 ${day} 日，本期提前到 ${date}`,

  // Kinds of namespace
  agentPlace: '节点的命名空间',
  frontendPlace: '主题的命名空间',
  tokenPlace: 'Token 的命名空间',
  otherPlace: '其他命名空间',

  // What a valid value is
  aString: '字符串',
  strings: '字符串列表',
  aNumber: '数字',
  between: ({ least, most }) => `${least} 到 ${most} 之间的数字`,
  aPrice: '不小于 0 的数字',
  wholeDays: '整数天数，至少为 1',
  aFlag: 'true 或 false',
  aRegion: '两位大写字母的国家或地区代码（如 JP）或 ""',
  aDay: 'YYYY-MM-DD 格式的日期、毫秒时间戳或 ""',
  anObject: ({ example }) => `形如 ${example} 的对象`,
  aLimit: ({ least }) => `整数毫秒数，至少 ${least}`,
  anInterval: '60000 毫秒（1 分钟）的整数倍',

  // Invalid values
  notValid: ({ value, rule }) => `${value} 无效，应为：${rule}。`,
  notPrice: ({ value }) => `${value} 不是价格。`,
  priceForms: '可以写成 4.99、$10.99/yr、99元/年、5 USDT/月 或“免费”。',
  notRegion: ({ value }) => `${value} 不是可识别的地区。`,
  regionForms: '请写国家或地区的代码、旗帜或名称，如 JP、Japan 或“日本”。',
  notDay: ({ value }) => `${value} 不是有效的日期。`,
  dayForms: '可以写成 2027-03-15、2027/3/15、2027年3月15日 或“永久”。',
  tagForms: '标签请写成 a,b 或 ["a","b"]。',
  cycleForms: '也可以写成“月付”“年付”“一次性”、1y 或 14mo。',
  meantRegion: ({ code }) => `你是不是想输入 ${code}（${regionName(code)}）？`,
  timestampAsText: ({ day }) => `这是存成了文本的时间戳，对应 ${day}。`,
  noSuchDay: '这一天不存在。',
  timestampInSeconds: ({ time, day }) => `它的单位像是秒。你是不是想输入 ${time}（${day}）？`,
  notJson: ({ position }) => `值不是有效的 JSON${position ? `（第 ${position} 个字符处）` : ''}。`,
  jsonOrText:
    '引号、冒号和逗号都要用半角。如果双引号被 shell 去掉了，请改用 --file。要按文本保存，请加上 --type string。',
  notOneOf: ({ text, names }) => `${quote(text)} 无效，可选的有：${names.join('、')}。`,

  // Numbers
  twoNumbers: ({ text, grouped, decimal }) =>
    `${quote(text)} 有歧义：可能是 ${grouped}，也可能是 ${decimal}。`,
  writeNumber: ({ text, grouped }) => `整数请写 ${grouped}，小数请写 ${text}0。`,
  notCount: ({ option, text, least, most }) =>
    `${option} 必须是${most === undefined ? `不小于 ${least} ` : ` ${least} 到 ${most} 之间`}的整数，不能是 ${quote(text)}。`,

  // Dates
  shortYear: ({ text }) => `${quote(text)} 有歧义：年份只有两位数。`,
  writeDay: '请写成 YYYY-MM-DD。',
  dayOrMonth: ({ text }) => `${quote(text)} 有歧义：无法确定是日在前还是月在前。`,
  writeEitherDay: ({ dmy, mdy }) =>
    `请写成 ${dmy} 或 ${mdy}。要为整个表格指定顺序，请加上 --date-order dmy 或 mdy。`,
  unknownTz: ({ zone }) => `TZ 的值 ${quote(zone)} 不是本机可识别的时区，ngkv 无法确定今天的日期。`,
  setTz: '请把 TZ 设为时区名（如 Asia/Shanghai）或规则（如 CST-8），或者清除它。',
  notTimeZone: ({ zone }) => `--time-zone: ${quote(zone)} 不是时区。`,
  timeZoneForms: '请写时区名，如 Asia/Shanghai 或 UTC。',

  // Durations
  durationForms: '时长可以写成 90s、15m、1h30m、7d 或 1y；不带单位的数字按毫秒计。',
  monthsDiffer: ({ text }) => `${quote(text)} 有歧义：每个月的天数不同。`,
  writeDays: ({ days }) => `请按天数写，如 ${days}d。`,
  minutesOrMonths: ({ text }) => `${quote(text)} 有歧义：M 可能是分钟，也可能是月。`,
  writeMinutesOrDays: ({ amount, days }) => `指分钟请写 ${amount}m，指月请写 ${days}d。`,
  notDuration: ({ what, text }) => `${what}: ${quote(text)} 不是有效的时长。`,
  tooShort: ({ what, least, given }) => `${what} 至少为 ${least}，不能是 ${given}。`,
  noUnit: ({ flag, text }) => `${flag} ${text} 缺少单位。`,
  forDays: ({ text }) => `如果是天数，请写 ${text}d。`,
  keepForEver: '要永久保留记录，请删除这个键（ngkv limits unset）。',
  thatIs: ({ duration, meant }) =>
    `这相当于 ${duration}。${meant.length > 0 ? `你是不是想输入 ${meant.join(' 或 ')}？` : ''}`,
  likeSeconds: ({ ms, duration, meant }) =>
    `${ms} 像是秒数，但这里按毫秒计，只有 ${duration}。你是不是想输入 ${meant}？如果确实是毫秒，请写 ${ms}ms。`,
  secretLikeSeconds: ({ mask }) => `${mask} 像是秒数，请带上单位。`,

  // What is worth knowing about a valid value
  unevenInterval: ({ duration, nearest, typed }) =>
    `一天不能被 ${duration}整除，每天的快照时刻会不一样。最接近且能整除的间隔：${nearest.map((each, i) => `${each}（${typed[i]}）`).join('、')}。`,
  otherSign: ({ unit, sign }) =>
    `控制面板统计总费用时不计入 ${quote(unit)}。写成 ${sign} 才会计入。`,
  unknownCurrency: ({ unit }) => `控制面板无法换算 ${quote(unit)}，不会把它计入总费用。`,
  mayBeMonths: ({ count }) => `不带单位的计费周期按天计。如果指的是月数，请写 ${count}mo。`,
  timestampExpiry:
    '官方控制面板会把毫秒时间戳形式的到期时间显示为未设置，在那里续费还会覆盖它。改存为日期：ngkv agent set AGENT --expire-format date',
  movesBack: '到期时间会提前，可能抹掉已记录的续费。',

  // Namespaces and keys
  starInNamespace: '下一版 NodeGet 无法读取名称中带 * 的命名空间。',
  miscasedUuid: ({ uuid }) =>
    `NodeGet 不会读取含大写字母的 UUID 命名空间。你是不是想输入 ${uuid}？`,
  misplaced: ({ places }) => `这个键放在这里不起作用，应放在：${places.join('，或 ')}。`,
  misspeltKey: ({ key }) => `NodeGet 不会读取这个键。你是不是想输入 ${key}？`,
  publicSecret:
    '这个值像是机密，而 metadata_* 键任何人都能读取。请把它存到 private_* 键中，例如备注。',
});
