import { messages } from '../../core/language';

type Command = { command: string };

export const msg = messages('token-rotate', {
  rollSuperOnServer:
    "The server's workers hold it too. Run `nodeget-server roll-super-token` on the server's machine, and then give the new token to each worker and to the dashboard.",
  isAgents:
    "That is an agent's own token. An agent whose secret has changed stops reporting, and floods the server with connections.",
  reissue: ({ command }: Command) =>
    `Stop the agent, and then make a new token and install command for it: ${command}`,
  isShared:
    'Agents can report with that token. An agent whose secret has changed stops reporting, and floods the server with connections.',
  reissueEach: ({ command }: Command) =>
    `Give each of those agents its own token with \`ngkv agent reissue\`, and then delete this one: ${command}`,
  isThemes:
    "That is a theme's token. Every visitor can read it, so a new secret would protect nothing, and the status page would stop working.",
  replaceThemes: ({ command }: Command) =>
    `To replace it, give the theme another token in the dashboard, and then delete this one: ${command}`,
  rotates: ({ name }: { name: string }) =>
    `This ends the current secret of the token ${name}, and its password if it has one. Whatever uses the token fails until it gets the new secret.`,
  secretLost: ({ command }: Command) =>
    `The secret may have changed, and the new one is lost. Make another: ${command}`,
  secretKept: ({ command }: Command) => `The old secret still works. Try again: ${command}`,
  unprinted:
    'The old secret no longer works, and the new one could not be written to standard output. The token keeps its key and permissions.',
  redirectAndRotate: ({ command }: Command) =>
    `Send the output to a file or program that accepts it, and make another secret: ${command}`,
  rotated: ({ key }: { key: string }) =>
    `The token with the key ${key} has a new secret. Store it now: it cannot be shown again.`,
});
