import { translation } from '../../core/language';
import type { msg } from './config.messages';

export default translation<typeof msg>('config', {
  name: '名称',
  value: '值',
  source: '来源',
  meaning: '含义',
  set: '已设置',
  default: '默认',
  off: '关闭',
  'history.max_records': '最多保留多少条历史记录',
  'history.expiration_time': '每条历史记录保留多久',
  'history.max_bytes': '历史记录最多占用多少空间',
  'history.checking_time': '多久检查一次过期的历史记录',
  language: 'en、zh，或 auto（跟随系统语言）',
  bareNumber: ({ name, text }) => `${name}: ${text} 会被当作毫秒，所有历史记录很快就会过期。`,
  giveUnit: ({ text }) => `请带上单位，例如 ${text}s 或 ${text}d。`,
  notASize: ({ name, given }) =>
    `${name} 必须是 64MiB 这样的大小，或 -1（不限制），不能是 ${given}。`,
  notACount: ({ name, given }) => `${name} 必须是正整数，或 -1（不限制），不能是 ${given}。`,
  notALanguage: ({ given }) =>
    `language 只能是 en（英文）、zh（中文）或 auto（跟随系统语言），不能是 ${given}。`,
  isNow: ({ name, value }) => `${name} 已设为 ${value}。`,
  isDefaultAgain: ({ name, value }) => `${name} 已恢复为默认值 ${value}。`,
  notASetting: ({ names, given }) =>
    `NAME 只能是 ${names.join('、')} 或 rate.CURRENCY，不能是 ${given}。`,
  rate: ({ code, day }) => `1 ${code} 折合多少，保存于 ${day}`,
  notACurrency: ({ given }) => `无法识别 ${given} 中的货币。`,
  notARate: ({ name, given }) => `${name} 必须是大于 0 的金额，并带上另一种货币，不能是 ${given}。`,
  rateExample: '例如 1 HKD 折合 0.92 CNY：ngkv config set rate.HKD 0.92CNY',
  rateSaved: ({ code, rate, currency }) => `已保存汇率：1 ${code} = ${rate} ${currency}。`,
  noRate: ({ code }) => `没有保存 ${code} 的汇率。`,
  rateDeleted: ({ code }) => `已删除保存的 ${code} 汇率。`,
  variableWins: '环境变量 NGKV_LANG 优先于此设置，清除它之后此设置才会生效。',
});
