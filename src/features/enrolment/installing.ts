import { usageError } from '../../core/errors';
import { installerCommand } from '../tokens/agent-tokens';
import type { ServerForAgents } from './address';
import { msg } from './messages';

/** What a machine needs in order to report. */
export interface Credentials {
  uuid: string;
  token: string;
}

/** Every kind of task. The installer allows them all too. */
const TASKS = [
  'ping',
  'tcp_ping',
  'http_ping',
  'dns',
  'ip',
  'version',
  'http_request',
  'web_shell',
  'execute',
  'read_config',
  'edit_config',
  'self_update',
];

/** The installer pastes its arguments into a TOML file with `sed`, and escapes nothing. */
const UNSAFE_FOR_INSTALLER = /[^\w.:/?=%+~[\]-]/u;

function serverArguments({ url, uuid, name }: ServerForAgents): [flag: string, value: string][] {
  return [
    ['--server-ws', url],
    ['--server-id', uuid],
    ['--server-name', name],
  ];
}

export function assertInstallable(server: ServerForAgents): void {
  for (const [flag, value] of serverArguments(server)) {
    const [character] = UNSAFE_FOR_INSTALLER.exec(value) ?? [];
    if (character) throw usageError(msg.damagedByInstaller({ flag, character }), msg.useConfig);
  }
}

/** Without `--ignore-cert` the installer stops to ask. */
export function installCommand(server: ServerForAgents, { uuid, token }: Credentials): string {
  return installerCommand(
    'install-agent',
    ...['--agent-id', uuid, '--token', token],
    ...serverArguments(server).flat(),
    ...['--ignore-cert', 'false'],
  );
}

/** The agent's TOML file. Its strings and lists are written as in JSON. */
export function agentConfig(server: ServerForAgents, { uuid, token }: Credentials): string {
  const table = (members: object): string[] =>
    Object.entries(members).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  return [
    ...table({ log_level: 'info', agent_uuid: uuid }),
    '',
    '[[server]]',
    ...table({
      name: server.name,
      server_uuid: server.uuid,
      ws_url: server.url,
      token,
      allow_task: true,
      allow_task_type: TASKS,
    }),
  ].join('\n');
}
