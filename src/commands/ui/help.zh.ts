import { translation } from '../../core/language';

export default translation('help', {
  'Browse and edit agents on a screen that stays open': '在全屏界面中浏览和编辑节点',
  'The list refreshes by itself. One key edits, renews, tags or hides agents, and ? lists all the keys. Each change shows its plan and asks before it is sent, and is recorded in the history like the same command.':
    '列表会自动刷新。按一个键即可编辑、续费、加标签或隐藏节点，按 ? 查看所有按键。每次更改都会先显示计划并请你确认，并像对应的命令一样写入历史记录。',
});
