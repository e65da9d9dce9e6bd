import { translation } from '../../core/language';

export default translation('help', {
  'List the changes recorded on this machine, or show one': '列出本机的历史记录，或查看其中一条',
  'the entry to show': '要查看的记录',
  'only the newest N entries': '只看最新的 N 条记录',
  'only entries newer than this, such as 2h or 7d': '只看最近这段时间的记录，例如 2h 或 7d',
  "only changes to this agent's keys": '只看对这个节点的键所做的更改',
  'show secret values, and private ones in the list': '显示机密值，并在列表中显示私有值',
  'Find what others have changed since the last run, and record it for undo':
    '找出上次运行以来别人所做的更改，并记录下来以便撤销',
  'exit with 8 when there are changes': '有更改时退出码为 8',
  'keep secret values too, so that undo can restore them': '同时保存机密值，以便撤销时恢复',
  'Undo a write, and restore the earlier values': '撤销一次写入，恢复原来的值',
  'the history entry (default: the newest write to this server that is not undone)':
    '要撤销的记录（默认是此主控上最近一次尚未撤销的写入）',
  'skip the keys that have changed since, and undo the rest': '跳过后来又被改过的键，撤销其余的键',
  'confirm that the entry was made on this server, under another address':
    '确认这条记录属于当前主控，只是地址不同',
  'It covers every server, unless --context or --url names one. In a pipe, the columns are the ID, the time, the server, the command, the number of changes, the state and what changed.':
    '默认包括所有主控，可以用 --context 或 --url 只看一个。输出到管道时，各列依次是 ID、时间、主控、命令、更改数、状态和更改内容。',
  "The first run only saves the current values, to compare with later. It prints nothing when nothing has changed, so it suits cron. It ignores other programs' state, and never writes to the server.":
    '首次运行只保存当前的值，供以后比较。没有更改时不输出任何内容，适合放进 cron。它会忽略其他程序的状态，也从不写入主控。',
  'Each run undoes one more of the writes made from this machine. It refuses if one of the keys has changed since; --skip-changed undoes the others. It stops at a write that cannot be undone, such as a purge; to undo an older one, give its ID.':
    '每运行一次，就往前多撤销一次本机所做的写入。如果其中有键后来又被改过，则拒绝撤销；用 --skip-changed 可以只撤销其余的键。遇到清理等无法撤销的写入时会停下；要撤销更早的写入，请指定它的 ID。',
});
