import { messages } from '../core/language';

/** What the sandbox says to a person. Its answers to calls imitate the real server's English. */
export const msg = messages('sandbox', {
  overlayNeedsFrom: '--overlay replaces keys of the manifests in --from, so give --from too.',
  tooSmall: 'The sandbox is too small for this data.',
  raiseMaxKeys: 'Start it with a larger --max-keys.',
  portInUse: ({ port }: { port: number }) => `Cannot listen on port ${port}: it is in use.`,
  cannotListen: ({ port, reason }: { port: number; reason: string }) =>
    `Cannot listen on port ${port}: ${reason}.`,
  useAnotherPort: 'Use another, or --port 0 for any free one.',
  serving: 'Serving from memory until Ctrl-C.',
  noTerminal:
    'There is no terminal to open a shell in, so here is the fleet. To run something: ngkv sandbox -- COMMAND',
  welcome: 'In this shell, ngkv talks to a sandbox in memory. Type exit to discard it.',
  tryThese: ({ commands }: { commands: string[] }) => `Try: ${commands.join(' · ')}`,
  gone: 'The sandbox is gone. From here on, ngkv talks to your real servers.',
  noSuchCommand: ({ command }: { command: string }) =>
    `Cannot run ${command}: there is no such command.`,
  cannotRun: ({ command, reason }: { command: string; reason: string }) =>
    `Cannot run ${command}: ${reason}.`,
});
