import { translation } from '../../core/language';

export default translation('help', {
  'Manage tokens with few permissions, for CI and cron (needs the super token)':
    '管理 CI 和 cron 用的最小权限 Token（需 SuperToken）',
  'List tokens, and what each may do': '列出 Token 及其权限',
  "on a terminal, list each agent's own token too": '在终端中也列出各节点自己的 Token',
  'Create a token with only the permissions that manifests or a scheduled job need':
    '为清单或定时作业创建最小权限的 Token',
  'the manifests that it is to diff and apply': '要用它执行 diff 和 apply 的清单',
  'let it diff, but not apply': '只允许 diff，不允许 apply',
  'let it use --prune, which gives it every key in the namespaces that the files name':
    '允许使用 --prune；它将能访问清单所涉命名空间中的所有键',
  'the scheduled job that it is to run': '要用它运行的定时作业',
  'how long it is valid, such as 90d': '有效期，例如 90d',
  "its name (default: its job and today's date)": '名称（默认由用途和当天日期组成）',
  "Update a token's permissions to fit manifests; the token itself stays the same":
    '按清单更新 Token 的权限，Token 本身不变',
  'A read-only token stays read-only. Give --prune, --only and --exclude again to keep them.':
    '只读的 Token 仍然只读。要保留 --prune、--only 和 --exclude 的效果，请再次指定它们。',
  "the token's name, or its part before the colon": 'Token 的名称，或它在冒号前的部分',
  'Give a token a new secret; its key and permissions stay the same':
    '更换 Token 的 Secret，Key 和权限不变',
  "The old secret stops working at once, and so does its password. The new token is printed once, and saved nowhere. For an agent's token, use `ngkv agent reissue`.":
    '旧的 Secret 和密码立即失效。新 Token 只显示一次，不会保存在任何地方。节点的 Token 请用 agent reissue 命令更换。',
  'Delete a token, which stops working at once': '删除一个 Token，立即失效',
  'The token is printed once, and saved nowhere. The namespaces that the manifests need are created too, since the new token cannot do that. --dry-run prints its permissions.':
    'Token 只显示一次，不会保存在任何地方。新 Token 无权创建命名空间，所以清单需要的命名空间会一并创建。--dry-run 会显示它的权限范围。',
});
