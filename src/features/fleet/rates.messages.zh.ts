import { translation } from '../../core/language';
import type { msg } from './rates.messages';

export default translation<typeof msg>('rates', {
  saved: ({ from, to, rate, ago }) =>
    `使用了你保存的汇率：1 ${from} = ${rate} ${to}，保存于 ${ago}。`,
  fetched: ({ ago }) => `使用了控制面板的汇率，更新于 ${ago}。`,
  undated: '使用了控制面板的汇率，更新时间未知。',
  refresh: '打开控制面板的费用页面即可更新。',
  denied: ({ path }) => `当前 Token 无权读取控制面板保存在 ${path} 的汇率。`,
  onDashboard: '打开控制面板的费用页面后，它会保存 USD、EUR、GBP 和 CNY 的汇率。',
  howToSave: ({ command }) => `也可以自己保存汇率，把 RATE 换成数字即可：${command}`,
});
