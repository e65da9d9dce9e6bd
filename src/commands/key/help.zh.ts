import { translation } from '../../core/language';

export default translation('help', {
  'Read, write, move and find keys': '读取、写入、移动和查找键',
  "List a namespace's keys": '列出命名空间中的键',
  'only keys that start with this': '只看以此开头的键',
  'show the values too': '同时显示值',
  'also show the key by which the server marks the namespace': '同时显示主控用来标记命名空间的键',
  "Search keys' names and values": '在键名和值中搜索',
  'The text is not a pattern, and upper and lower case are the same. Finding nothing is not an error.':
    '按普通文字搜索，不区分大小写。没有找到不算错误。',
  'what to look for': '要查找的文字',
  'namespaces, or @AGENT (default: all)': '命名空间，或 @节点（默认全部）',
  'search and show secret values, and show private ones': '搜索并显示机密值，同时显示私有值',
  "Print a key's value": '输出一个键的值',
  'A string is printed without quotes, and any other value as JSON. The exit code is 3 if the key does not exist; a stored null counts as a value.':
    '字符串不带引号输出，其他值输出为 JSON。键不存在时退出码为 3；存储的 null 算作有值。',
  'only this member of the value, as a JSON Pointer such as /hosts/0/port':
    '只针对值中的这个字段，写作 JSON Pointer，例如 /hosts/0/port',
  'print this when the key or member is absent': '键或字段不存在时，输出这个值',
  "Set a key's value": '设置一个键的值',
  'the value; put -- before one that starts with a dash': '值；如果以 - 开头，请在前面加上 --',
  'read the value from a file, or - for standard input': '从文件读取值；- 表示标准输入',
  'store the value as this type, with no conversion': '按这种类型存储，不做转换',
  'if the key exists, change nothing and exit with 0': '键已存在时不做更改，退出码为 0',
  'write only if the key has this value; otherwise exit with 6':
    '仅当键的当前值等于此值时才写入，否则退出码为 6',
  'Delete keys': '删除键',
  'It is not an error if the key or member does not exist.': '键或字段不存在不算错误。',
  'the keys': '键名，可以有多个',
  'delete every key that starts with this': '删除所有以此开头的键',
  'Edit a value in $VISUAL or $EDITOR': '在 $VISUAL 或 $EDITOR 中编辑一个值',
  'If the value is invalid, the editor opens again. If it cannot be saved, your text is kept in a file.':
    '值无效时会重新打开编辑器。如果无法保存，你写的内容会留在一个文件里。',
  'Copy a value to another key': '把值复制到另一个键',
  "the destination's namespace, or @AGENT": '目标命名空间，或 @节点',
  "the destination's key (default: the same name)": '目标键名（默认同名）',
  'replace another value at the destination': '覆盖目标键已有的值',
  'Move or rename a key': '移动或重命名一个键',
  'Print a line for each change, until Ctrl-C': '监视更改，每次输出一行，按 Ctrl-C 结束',
  'It polls, so a change that is reverted within one interval is not seen. With --json it prints JSON Lines.':
    '采用轮询，所以在一个间隔内改了又改回的值不会被发现。加上 --json 后，每行输出一个 JSON 对象。',
  'time between polls (default 2s)': '轮询间隔（默认 2s）',
  'The value keeps its type, and must be valid for the destination. If the destination has another value, ngkv exits with 6 unless you give --force. The source is deleted only after the server has confirmed the copy.':
    '值的类型不变，且必须符合目标键的要求。目标键已有不同的值时，除非加上 --force，否则以退出码 6 结束。主控确认复制成功后，才会删除源键。',
  'A key that NodeGet gives a meaning takes its own kind of value (7d, jp, a,b), which is checked. For any other key, the value is stored as JSON if it is an object, an array, a quoted string, true, false, null or a plain number, and otherwise as a string.\n\n--if-absent and --if-value check and then write. Runs on one machine wait for each other, but the server has no compare-and-set, so another machine can write between the two steps. With --path, both options test that member.':
    'NodeGet 约定的键按各自的类型填写（如 7d、jp、a,b），写入前会检查。对于其他键，对象、数组、带引号的字符串、true、false、null 和普通数字存为 JSON，其余存为字符串。\n\n--if-absent 和 --if-value 是先检查、再写入。同一台机器上的多次运行会排队，但主控不支持原子的比较并写入，其他机器仍可能在这两步之间写入。与 --path 同用时，这两个选项检查的是该字段。',
  'The value keeps its type, and must be valid for the destination. If the destination has another value, ngkv exits with 6 unless you give --force.':
    '值的类型不变，且必须符合目标键的要求。目标键已有不同的值时，除非加上 --force，否则以退出码 6 结束。',
});
