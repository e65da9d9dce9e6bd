/** What people and other programs call each column, by the name that ngkv gives it. */
export const SYNONYMS: Record<string, string> = {
  uuid: 'agent uuid, node uuid, server uuid',
  hostname: 'host, 主机名, 主機名, 主机名称',
  name: `server, server name, node, node name, machine, agent, agent name, display name, 名称, 名稱, 名字,
    机器, 机器名, 机器名称, 服务器, 服务器名, 服务器名称, 伺服器, 节点, 节点名, 节点名称, 節點, 主机, 小鸡,
    小鸡名称, VPS名称, 实例名称`,
  tags: 'labels, 标签, 標籤, 标记',
  region:
    'country, country code, 地区, 地區, 区域, 地域, 国家, 國家, 国家/地区, 国家地区, 国家代码',
  price: `cost, amount, fee, renewal price, recurring amount, 价格, 價格, 价钱, 费用, 費用, 金额, 金額,
    单价, 续费价格, 续费金额, 续费价, 租金`,
  price_unit: 'currency code, 货币, 貨幣, 币种, 幣種, 货币单位, 价格单位',
  price_cycle: `cycle, billing cycle, billing period, billing, period, term, payment cycle, 周期, 週期,
    付款周期, 付费周期, 计费周期, 续费周期, 缴费周期, 账单周期, 支付周期`,
  expire_time: `expiry, expire, expiry date, expire date, expiration, expiration date, expired at,
    expires at, expires on, expire at, due, due date, next due, next due date, renewal date, end date,
    到期, 到期时间, 到期時間, 到期日, 到期日期, 过期时间, 过期日期, 有效期至, 续费日期, 续费时间, 下次续费,
    下次付款, 截止日期`,
  latitude: 'lat, 纬度, 緯度',
  longitude: 'lon, lng, 经度, 經度',
  hidden: 'hide, hide for guest, 隐藏, 隱藏, 是否隐藏',
  order: 'sort order, weight, 排序, 顺序, 順序',
  virtualization: 'virtualisation, virt, 虚拟化, 虛擬化, 虚拟化类型',
  provider:
    'vendor, hoster, 商家, 服务商, 服務商, 供应商, 供應商, 厂商, 主机商, 提供商, 云厂商, IDC',
  remark: 'remarks, 备注, 備註, 备注信息, 私有备注',
  no_renew: 'do not renew, 不续费, 不續費, 不再续费',
};

/**
 * These are the region only in a sheet that has no plainer title for it, the earlier before the
 * later. Their cells may as well name a rack or a room.
 */
export const PLACE_TITLES = `地理位置, 所在地, 位置, 机房位置, server location, location, 机房, 機房,
  datacenter, data centre, 数据中心`;

/** These are the expiry only in a sheet that has no plainer title for it. */
export const PAYMENT_TITLES = 'next payment date, next billing date, next renewal, next payment';

/** Titles that say a price and its cycle at once, and the cycle that each says. */
export const PRICES_PER_CYCLE: Record<string, string> = {
  monthly: `monthly, monthly price, monthly cost, monthly fee, price per month, cost per month, 月费,
    月租, 月付, 月付价格, 每月价格, 每月费用`,
  quarterly: 'quarterly, quarterly price, 季付, 季付价格',
  semiannual: '半年付, 半年付价格',
  biennial: '两年付, 二年付',
  triennial: '三年付',
  yearly: `yearly, annual, yearly price, annual price, yearly cost, annual cost, annual fee,
    price per year, cost per year, 年费, 年租, 年付, 年付价格, 每年价格, 每年费用`,
};
