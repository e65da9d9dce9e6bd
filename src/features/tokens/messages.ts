import { messages } from '../../core/language';
import { plural, showName, someOf } from '../../core/values/text';

export const msg = messages('tokens', {
  uninstall: ({ command }: { command: string }) =>
    `To uninstall an agent, run this on its machine: ${command}`,
  uninstallFirst:
    'Uninstall the agent first. One that is still installed when its token is deleted can reconnect thousands of times a second.',
  onlySuper: 'Only the super token may see or change tokens.',
  noSuchToken: 'No token has that key or name.',
  listThem: 'List them: ngkv token list',
  isSuper: 'That is the super token, which ngkv never changes.',
  unnameableKey:
    'A token cannot be given permission for a key whose name is empty or contains a *.',
  noNamespace: 'These files name no namespace, so the token could do nothing.',

  createStep: ({ name }: { name: string }) => `create the token ${name}`,
  updateStep: ({ name }: { name: string }) => `change the permissions of the token ${name}`,
  rotateStep: ({ name }: { name: string }) => `give the token ${name} a new secret`,
  passwordStep: ({ name }: { name: string }) =>
    `give the token ${name} a random password that nobody learns`,
  deleteStep: ({ name }: { name: string }) => `delete the token ${name}`,

  stopsEveryAgent: 'This stops the reports of every agent that connects with it.',
  stopsAgents: ({ names }: { names: string[] }) =>
    `This stops the reports of ${names.length === 1 ? 'the agent' : `${plural(names.length, 'agent')}:`} ${someOf(names)}.`,
  stopsDeployedThemes:
    'This stops the status page of every theme that the dashboard has deployed with it.',
  stopsAnyTheme: 'This stops any theme or status page that uses it.',
  stopsExtension: ({ name }: { name: string }) =>
    `This stops the dashboard's extension ${showName(name)}.`,
});
