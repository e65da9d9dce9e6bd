import { translation } from '../../core/language';

export default translation('help', {
  "Show the server's version, latency and tables, and what the token may do":
    '查看主控的版本、延迟和数据表，以及 Token 的权限',
  'Show and set the language, exchange rates, and how much history is kept':
    '查看和设置语言、汇率，以及历史记录的保留方式',
  'List the settings': '列出所有设置',
  'Show one setting, or all': '查看一项或全部设置',
  'Change a setting': '修改一项设置',
  'en, zh or auto for the language; what one unit is worth for a rate, such as 0.92CNY; otherwise a count, a duration or a size, or -1 for off':
    '语言填 en、zh 或 auto；汇率填 1 单位折合多少，例如 0.92CNY；其他设置填数量、时长或大小，-1 表示关闭',
  'Put a setting back to its default, or delete a saved rate':
    '把一项设置恢复为默认值，或删除保存的汇率',
  "Print a shell's completion script": '输出 shell 的自动补全脚本',
  "Add your shell's line from the examples to the file that is named beside it. In zsh, it must come after compinit.":
    '从示例中找到你所用 shell 的那一行，加到它旁边注明的文件里。在 zsh 中，这一行必须放在 compinit 之后。',
  'bash, zsh or fish': 'bash、zsh 或 fish',
  'Try commands safely, on a simulated NodeGet server in memory':
    '在沙盒（内存中模拟的 NodeGet 主控）里放心试用和演练',
  'what to run, after --': '要运行的命令，写在 -- 之后',
  'start with made-up agents': '载入演示数据',
  'start with what a manifest holds': '载入一份清单的内容',
  'listen on this loopback port; 0 picks a free one':
    '监听本机回环地址的这个端口；0 表示任选一个空闲端口',
  'the most keys that it holds; each namespace counts as one too (default 65536)':
    '最多容纳多少个键，每个命名空间另占一个（默认 65536）',
  'when it is full, refuse new keys (the default) or drop the one written longest ago':
    '存满后是拒绝新键（默认），还是淘汰最早写入的键',
  'expire a key this long after its last write': '键在最后一次写入后多久过期',
  'It runs COMMAND, or else a shell, with ngkv pointed at the sandbox, and discards everything afterwards. Your saved contexts, proxies and history are not used inside. With --port and no COMMAND, it only runs the server, and prints its URL and token.':
    '运行指定的命令（没有指定则打开一个 shell），其中的 ngkv 连接的是沙盒，结束后所有内容都会丢弃。沙盒里不会用到你保存的连接配置、代理和历史记录。如果加了 --port 而没有指定命令，则只启动沙盒主控，并输出它的 URL 和 Token。',
});
