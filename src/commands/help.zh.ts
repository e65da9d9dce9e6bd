import { translation } from '../core/language';

export default translation('help', {
  "Manage a NodeGet server's key-value store, and check values before they are written":
    '管理 NodeGet 主控的键值存储，并在写入前检查每个值',
  'the server: http(s)://, ws(s):// or unix:/path (or NODEGET_URL)':
    '主控地址：http(s)://、ws(s):// 或 unix:/path（也可用 NODEGET_URL）',
  'use this saved server (or NGKV_CONTEXT)': '使用这个连接配置（也可用 NGKV_CONTEXT）',
  'a file that holds the token (or NODEGET_TOKEN)': '存有 Token 的文件（也可用 NODEGET_TOKEN）',
  'PEM certificates to trust': '要信任的 PEM 证书文件',
  'time limit for each request, retries included (default 30s)':
    '每个请求的超时时间，含重试（默认 30s）',
  'print one JSON document': '输出一份 JSON',
  'log requests on stderr, without values': '在标准错误中打印请求过程，不含值',
  'show this help': '显示此帮助',
  "print ngkv's version": '显示 ngkv 的版本',
  'The store:': '键值存储：',
  'Configuration as code:': '配置即代码：',
  'Seeing and undoing changes:': '查看与撤销更改：',
  'Setting up:': '连接与设置：',
  'a name, a UUID, or at least the first 8 characters of a UUID':
    '名称、UUID，或 UUID 的前几位（至少 8 位）',
  'Selecting agents (every condition must match):': '选择节点（须同时满足所有条件）：',
  'every agent': '所有节点',
  "a condition, such as tag=prod, region=JP,HK, 'name!=tokyo-*' or 'price>5'":
    "筛选条件，例如 tag=prod、region=JP,HK、'name!=tokyo-*' 或 'price>5'",
  'agents that lack this field': '没有这个字段的节点',
  'agents that have this field': '有这个字段的节点',
  'agents with this text in their name, host name, tags, provider, remark, UUID or custom keys, or in the region of this name':
    '名称、主机名、标签、服务商、备注、UUID 或自定义键中含有这段文字的节点，以及位于这个地区（写全名）的节点',
  'agents that expire within this time, or have expired': '在这段时间内到期或已过期的节点',
  'agents that have not reported for this long, or have no summary rows left':
    '已有这么久没有上报，或已没有动态监控摘要的节点',
  'include deleted agents': '包括已删除的节点',
  'store dates in this form, instead of the one that the server already uses':
    '改用这种格式存储日期，而不沿用主控现有的格式',
  'the time zone for turning a time into a date, such as Asia/Shanghai':
    '把时间换算成日期时所用的时区，例如 Asia/Shanghai',
  'exit with 0 when no agent matches': '没有节点匹配时，退出码仍为 0',
  'accept the UUID of an agent that has not reported yet, and create its namespace':
    '允许使用尚未上报的节点的 UUID，并为它创建命名空间',
  'Writing:': '写入：',
  'show the plan and change nothing': '试运行：只显示计划，不做任何更改',
  'confirm without being asked': '直接确认，不再询问',
  'do not check the values of keys that NodeGet gives a meaning': '不检查 NodeGet 约定键的值',
  'do not record the change in the history, so it cannot be undone':
    '不写入历史记录，此次更改将无法撤销',
  'agents by name, UUID or UUID prefix': '节点的名称、UUID 或 UUID 前缀',
  'write to this file, which is never left half written': '写入这个文件，不会留下写了一半的文件',
  'replace the file without asking, even if it holds things that the new export lacks':
    '直接覆盖文件，即使其中有本次导出所没有的内容',
  'include secret values': '包含机密值',
  'the encoding of a file without a byte-order mark (default utf-8)':
    '没有 BOM 的文件所用的编码（默认 utf-8）',
  'the namespace, or @AGENT': '命名空间，或 @节点',
  'the key': '键名',
  'create the namespace if it is missing': '命名空间不存在时自动创建',
  'only what matches NS or NS/KEY; * matches any text':
    '只包含匹配 NS 或 NS/KEY 的内容；* 匹配任意文字',
  'leave out what matches NS or NS/KEY': '排除匹配 NS 或 NS/KEY 的内容',
  'approve only the risks with these codes, such as lower-limit,prune':
    '只确认这些代码所代表的风险，例如 lower-limit,prune',
});
