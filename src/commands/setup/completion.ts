import { command } from '../define';

export const completion = command({
  name: 'completion',
  summary: "Print a shell's completion script",
  arguments: [{ usage: '<shell>', help: 'bash, zsh or fish', choices: ['bash', 'zsh', 'fish'] }],
  examples: [
    'eval "$(ngkv completion bash)"    # in ~/.bashrc',
    'source <(ngkv completion zsh)     # in ~/.zshrc, after compinit',
    'ngkv completion fish | source     # in ~/.config/fish/config.fish',
  ],
}).runs(async () => (await import('./completion.run')).completion);
