import { messages } from '../../core/language';
import { plural, quote, showName, someOf } from '../../core/values/text';

/** Where the address for agents came from. */
export type AddressSource = 'option' | 'stored' | 'connection';
type From = { source: AddressSource };
type Name = { name: string };
type Command = { command: string };

const ADDRESS: Record<AddressSource, string> = {
  option: 'The address in --server-ws',
  stored: 'The address in global/agent_config_ws_url',
  connection: 'The address by which ngkv reaches the server',
};

export const msg = messages('enrolment', {
  badAddress: ({ source }: From) =>
    `${ADDRESS[source]} is not one that an agent can connect to. It must look like wss://nodeget.example.com.`,
  localAddress: ({ source }: From) =>
    `${ADDRESS[source]} is a loopback or socket address, which another machine cannot reach.`,
  addressHasQuery:
    'The address by which ngkv reaches the server has a query, which may hold a secret, so ngkv does not pass it on to agents.',
  giveAddress:
    'Give the address for agents with --server-ws, or save it once: ngkv key set global agent_config_ws_url wss://HOST',
  onlyOnServer: ({ url }: { url: string }) =>
    `${url} is a loopback address, so it works only for an agent on the server's own machine.`,
  damagedByInstaller: ({ flag, character }: { flag: string; character: string }) =>
    `The value for ${flag} contains ${quote(character)}, which the installer could damage when it writes the agent's configuration file.`,
  useConfig: 'Add --format config to print that file instead.',
  noServerUuid: 'The server did not give its UUID, and an agent does not report without it.',
  connectsTo: ({ url }: { url: string }) => `The address for agents is ${url}`,

  emptyName: 'The name of the new agent is empty.',
  nameIsUuid: 'Give the new agent a name. ngkv makes its UUID.',
  reissueByUuid: ({ command }: Command) => `For a machine that already has this UUID: ${command}`,
  nameTaken: ({ name }: Name) => `An agent named ${quote(name)} already exists.`,
  renameOrReissue: ({ command }: Command) =>
    `Choose another name, or make a new token and install command for that agent: ${command}`,
  addToCron: ({ name, cron }: Name & { cron: string }) =>
    `add ${showName(name)} to the cron ${showName(cron)}`,
  partlyAdded: ({ command }: Command) =>
    `The agent has no token that you can use. Remove what was made, and then add it again: ${command}`,
  reissueUnprinted: ({ command }: Command) =>
    `The agent itself was added. Send the output to a file or program that accepts it, and make a new token: ${command}`,

  tokenNameTaken: ({ name }: Name) =>
    `A token named ${quote(name)} exists, but it is not that agent's own token, so ngkv does not replace it.`,
  inspectToken: 'See what it may do, and delete it if nothing needs it: ngkv token list --all',
  endsTokens: ({ names }: { names: string[] }) =>
    `This deletes the current ${names.length === 1 ? 'token of' : `tokens of ${plural(names.length, 'agent')}:`} ${someOf(names)}. An agent that still uses a deleted token stops reporting, and can reconnect thousands of times a second, so stop the agent first.`,
  revives: ({ names }: { names: string[] }) =>
    `A retired agent comes back with its first report: ${someOf(names)}`,
  noneSelected: 'No agent is selected, so no token was made.',
  reissueRest: ({ command }: Command) =>
    `Keep any tokens that were printed. Make the missing ones: ${command}`,
  lostAndDeleted: ({ names }: { names: string[] }) =>
    `The server's reply was lost, so ngkv deleted any token that it had made under these names: ${someOf(names)}`,
  lostAndLeft: ({ names }: { names: string[] }) =>
    `The server's reply was lost, so tokens that nobody holds may exist under these names: ${someOf(names)}. \`ngkv agent reissue\` replaces them, and \`ngkv agent retire\` deletes them.`,

  runCommand: ({ count }: { count: number }) =>
    count === 1
      ? 'Run this command as root on the machine. It contains the token, which cannot be shown again.'
      : 'Run each command as root on its machine. They contain the tokens, which cannot be shown again.',
  saveConfig: ({ count }: { count: number }) =>
    count === 1
      ? 'Save this as /etc/nodeget-agent.toml on the machine, and start the agent. It contains the token, which cannot be shown again.'
      : 'Save each part as /etc/nodeget-agent.toml on its machine, and start the agent. They contain the tokens, which cannot be shown again.',
});
