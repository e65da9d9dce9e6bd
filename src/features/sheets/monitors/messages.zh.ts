import { translation } from '../../../core/language';
import { quote } from '../../../core/values/text';
import type { msg } from './messages';

export default translation<typeof msg>('monitors', {
  whatToSave: '请保存 Komari 的 /api/admin/client/list 或哪吒的 /api/v1/server 返回的内容。',
  refusal: ({ name, refusal }) =>
    `${name} 的内容不是机器列表，而是一条错误信息：${quote(refusal)}。`,
  logIn: '请先登录 Komari 或哪吒，再重新保存列表。',
  noMachines: ({ name }) => `${name} 中没有任何机器。`,
  otherJson: ({ name }) => `${name} 是 JSON，但不是 Komari 或哪吒的机器列表。`,
  noCountry: ({ region }) => `${quote(region)} 不是可识别的国家或地区。`,
  continent: ({ region }) => `地区 ${quote(region)} 可能指的是一个大洲。`,
  noteNotJson: '公开备注不是 JSON。',
  payAsYouGo: '价格是按量付费。',
  noPrice: ({ amount }) => `金额 ${quote(amount)} 不是有效的价格。`,
  unknownCycle: ({ cycle }) => `无法识别计费周期 ${quote(cycle)}，已和哪吒一样按月付处理。`,
});
