import { translation } from '../../core/language';

export default translation('help', {
  'Manage agents: metadata, renewals, costs and spreadsheets': '管理节点：元数据、续费、费用和表格',
  'Add a machine, and print the command that installs its agent':
    '添加一台机器，并输出安装 Agent 的命令',
  "It makes the UUID, the fields and the agent's own token, and puts the agent last in the list. The token is printed once, and saved nowhere. It needs the super token.":
    '生成 UUID、字段和节点专用的 Token，并把节点排在列表最后。Token 只显示一次，不会保存在任何地方。需要 SuperToken。',
  'the name of the new agent': '新节点的名称',
  "give it this agent's tags and limits, and add it to this agent's crons":
    '沿用这个节点的标签和储存周期，并加入它所在的定时任务',
  "the address that the agent connects to (default: global/agent_config_ws_url, or else the server's)":
    'Agent 连接的地址（默认用 global/agent_config_ws_url，没有则用主控的地址）',
  "print the install command (the default), or the agent's configuration file":
    '输出安装命令（默认），或 Agent 的配置文件',
  'Give agents new tokens, and print their install commands':
    '为节点重新生成 Token，并输出安装命令',
  'Use it after a token has leaked, or after the database was lost. It asks before it deletes an old token. Stop the agent first, because one that uses a deleted token floods the server with connections. It needs the super token.':
    '用于 Token 泄露或数据库丢失之后。删除旧 Token 前会先确认。请先停止 Agent，因为使用已删除 Token 的 Agent 会不停地重连主控。需要 SuperToken。',
  'List agents': '列出节点',
  'sort by this field (default: order, then name; with --due, the expiry date)':
    '按这个字段排序（默认先按 order 再按名称；用 --due 时按到期时间）',
  'reverse the order': '倒序排列',
  'fields to show, such as name,hostname,last_seen,cost':
    '要显示的字段，例如 name,hostname,last_seen,cost',
  'print UUIDs only': '只输出 UUID',
  'exit with 8 if any agent is listed, for reminder scripts':
    '只要列出了节点，退出码就是 8，便于写提醒脚本',
  'Show everything about one agent': '查看一个节点的全部信息',
  'Set fields of the selected agents': '设置所选节点的字段',
  'take back --no-renew': '取消不续费标记',
  'not hidden': '取消隐藏',
  'add a tag, and keep the others': '添加一个标签，保留其他标签',
  'remove a tag': '移除一个标签',
  'name each agent after its host': '用主机名作为节点名称',
  'Delete fields of the selected agents': '删除所选节点的字段',
  'fields, or other metadata_* and private_* keys': '字段名，或其他 metadata_* 和 private_* 键',
  'Edit agents in a form, one after another': '在表单中逐个编辑节点',
  'edit each as YAML in $VISUAL or $EDITOR': '在 $VISUAL 或 $EDITOR 中以 YAML 格式逐个编辑',
  "Copy one agent's metadata, private keys and limits to another":
    '把一个节点的元数据、私有键和储存周期复制给另一个节点',
  'the agent to copy from': '源节点',
  'the agent to copy to': '目标节点',
  'Extend expiry dates by a billing cycle, and show what is to be paid':
    '续费：把到期时间顺延一个计费周期，并显示应付金额',
  "add this many of the agent's cycles (default 1)": '顺延几个计费周期（默认 1）',
  'add calendar months, whatever the cycle': '按自然月顺延，不管计费周期是多少',
  "add the cycle's days, as the dashboard does": '像控制面板那样，按计费周期的天数顺延',
  'count from today for agents that have already expired': '已过期的节点从今天算起',
  "the time zone for today's date, such as Asia/Shanghai (default: this machine's)":
    '按哪个时区确定今天的日期，例如 Asia/Shanghai（默认用本机时区）',
  'give one total in this currency, by the rates that you or the dashboard saved':
    '按你或控制面板保存的汇率，折算成这种货币的总额',
  'an exchange rate into the currency of --in, such as HKD=0.92':
    '折算成 --in 货币的汇率，例如 HKD=0.92',
  'Show monthly and yearly totals, and what falls due next':
    '查看每月和每年的总费用，以及即将到期的账单',
  'group the costs by this field': '按这个字段分组统计',
  'Move an agent to another place in the list': '调整节点在列表中的位置',
  "It changes as few order values as it can, and gives the agent one that differs from both its neighbours'.":
    '尽量少改动排序值，并保证该节点的排序值与前后两个节点都不相同。',
  'just before this agent': '移到这个节点之前',
  'just after this agent': '移到这个节点之后',
  'at the top': '移到最前',
  'at the bottom': '移到最后',
  'Count and rename tags': '统计和重命名标签',
  'Count the agents that have each tag': '统计每个标签下的节点数',
  'only tags that at least this many agents have': '只显示至少有这么多节点的标签',
  "Rename a tag, keeping its place in each agent's list":
    '重命名标签，不改变它在各节点标签中的位置',
  'If you select no agents, the tag is renamed on all of them. An agent that has both tags keeps only the new one.':
    '如果没有指定节点，则对所有节点生效。同时有新旧两个标签的节点只保留新标签。',
  'the tag to rename': '要重命名的标签',
  'its new name': '新名称',
  'Show or switch the cron that overwrites regions every hour':
    '查看或开关自动定位（每小时覆盖地区的定时任务）',
  'While it is on, it overwrites within an hour any region or coordinates that you set on an online agent.':
    '开启期间，你为在线节点设置的地区或经纬度会在一小时内被覆盖。',
  'on or off; leave it out to see which it is': 'on 或 off；省略则查看当前状态',
  'Remove agents from the server permanently': '退役节点：从主控上永久移除',
  'delete its monitoring rows and traffic snapshots too': '同时删除它的监控数据和流量快照',
  'retire it even if it is online': '即使节点在线也退役',
  "Give a new machine an old one's metadata, limits and crons, and retire the old one":
    '换机：把旧节点的元数据、储存周期和定时任务交给新节点，并退役旧节点',
  'The new machine keeps its own bill, expiry, provider and region, where it has them.':
    '新节点如果已有自己的账单、到期时间、服务商或地区，会保留不变。',
  'the agent to retire': '要退役的旧节点',
  'the agent that takes its place': '接替它的新节点',
  'Export agents as an Excel workbook or as CSV': '把节点导出为 Excel 工作簿或 CSV',
  'leave out the column that lets an import see which cells you edited':
    '不导出基线列（导入时靠它识别你改过哪些单元格）',
  "Set agents' fields from a spreadsheet, Komari or Nezha": '从表格、Komari 或哪吒导入节点字段',
  "an .xlsx or CSV file, Komari's or Nezha's list in JSON, or - for standard input":
    '.xlsx 或 CSV 文件、Komari 或哪吒的 JSON 列表；- 表示标准输入',
  'what a column holds, such as Notes=remark or Amount=ignore':
    '指定某一列对应的字段，例如 Notes=remark 或 Amount=ignore',
  'skip rows that match no agent, and list them': '跳过对应不到节点的行，并把它们列出来',
  'let an exported sheet overwrite newer values, to restore it':
    '让导出的表格覆盖较新的值，用于恢复',
  'how to read 03/04/2027 when no other date settles it':
    '无法从其他日期判断时，如何理解 03/04/2027',
  'the sheet to read, if the workbook has several': '工作簿有多个工作表时，读取哪一个',
  'Another way to run agent get, set, unset, edit and copy':
    'get、set、unset、edit 和 copy 的另一种写法',
  'In a pipe, the columns are uuid, name, tags, region, price, price_unit, price_cycle, expire_time and hidden. --json gives every field as it is stored. --columns chooses others.':
    '输出到管道时，各列依次是 uuid、name、tags、region、price、price_unit、price_cycle、expire_time 和 hidden。--json 按存储的原样给出所有字段。可以用 --columns 另选列。',
  'If you select no agents, this opens the screen of `ngkv ui`. You review and save each agent on its own. Only the fields that you change are written, and saving stops if someone else has changed them meanwhile.':
    '如果没有指定节点，则打开 `ngkv ui` 的界面。每个节点单独确认、单独保存。只写入你改过的字段；如果别人在此期间改了这些字段，则停止保存。',
  'The metadata_* keys of third-party themes are copied too. Price, currency and cycle are always copied together. Other keys that only the second agent has are kept. The --no-renew mark is not copied.':
    '第三方主题的 metadata_* 键也会复制。价格、货币和计费周期总是一起复制。只有目标节点才有的其他键会保留。不续费标记（--no-renew）不会复制。',
  'The cycle is added to the stored date, or to today if there is none. A cycle of whole months or years follows the calendar; any other is added as days. Agents that are paid for once, or never expire, are skipped. So are those marked with --no-renew, unless you name them.':
    '从已存的到期时间起顺延；没有到期时间则从今天算起。整月或整年的计费周期按日历计算，其他按天数计算。一次性付费或永不过期的节点会被跳过；用 --no-renew 标记的节点也会被跳过，除非直接指定。',
  "Costs follow the calendar: $69 a year is $5.75 a month. An agent counts until it is 30 days overdue, or until it expires if it is marked with --no-renew. In a pipe there are `total` rows (currency, monthly, yearly, agents), `group` rows (the group's name, then the same) and `due` rows (uuid, name, date, price, currency).":
    '费用按日历折算：每年 $69 即每月 $5.75。过期满 30 天的节点不再计入；用 --no-renew 标记的节点过期后即不再计入。输出到管道时有三种行：`total`（货币、月费用、年费用、节点数）、`group`（组名，其余同前）和 `due`（UUID、名称、日期、价格、货币）。',
  "It deletes each agent's own token, takes the agent out of crons, marks it deleted and deletes its namespace, in that order. It needs the super token. Undo brings back only the namespace.":
    '依次删除节点自己的 Token、把它移出定时任务、标记为已删除，再删除它的命名空间。需要 SuperToken。撤销只能恢复命名空间。',
  "The file's ending chooses the format: .xlsx is a workbook, and .ics is a calendar of expiry dates. Any other file, and standard output, get CSV.":
    '格式由文件扩展名决定：.xlsx 是工作簿，.ics 是到期时间日历。其他文件和标准输出都是 CSV。',
  'Rows are matched to agents by UUID, name or host name. A missing column or an empty cell changes nothing. A sheet that ngkv exported does not overwrite what has changed on the server since.':
    '按 UUID、名称或主机名把各行对应到节点。缺少的列和空单元格不会改动任何内容。导入 ngkv 导出的表格时，不会覆盖主控上在导出之后发生的更改。',
});
