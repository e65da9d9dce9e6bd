import { translation } from '../language';
import { quote } from '../values/text';
import type { msg } from './typing.messages';

const PLACES: Record<string, string> = {
  BJ: '北京',
  CD: '成都',
  GD: '广东',
  LA: '洛杉矶',
  SH: '上海',
  SJ: '圣何塞',
  SZ: '深圳',
  VA: '弗吉尼亚',
};

export default translation<typeof msg>('typing', {
  placeOrCountry: ({ text, code, place, country }) =>
    `${quote(text)} 有歧义：可能是${PLACES[code] ?? place}，也可能是${country}。`,
  writePlaceOrCountry: ({ region, country }) => `前者请写 ${region}，后者请写 ${quote(country)}。`,
  relativeDay: ({ text }) => `${quote(text)} 是从今天算起的，每次读取都会得到不同的日期。`,
  utcTime: ({ text }) => `${quote(text)} 是 UTC 时间，它是哪一天取决于你所在的时区。`,
  addTimeZone: '请指定时区（如 --time-zone Asia/Shanghai），或写成 YYYY-MM-DD。',
  contradiction: ({ field, text, other, otherText }) =>
    `${field} 的值 ${quote(text)} 与 ${other} 的值 ${quote(otherText)} 矛盾。`,
  correctOne: '请改正其中一个。',
  noCurrency: ({ count }) => `有 ${count} 个价格没有货币，将按 $ 计算。`,
  noCycle: ({ count, days }) => `有 ${count} 个价格没有计费周期，将按每 ${days} 天计算。`,
  fullPrice: '如果不对，请把价格写成 ¥299/年，或把表头写成“价格（元/年）”。',
});
