import { command } from '../define';

export const completion = command({
  name: 'completion',
  summary: "Print a shell's completion script",
  description:
    "Add your shell's line from the examples to the file that is named beside it. In zsh, it must come after compinit.",
  arguments: [{ usage: '<shell>', help: 'bash, zsh or fish', choices: ['bash', 'zsh', 'fish'] }],
  examples: [
    'eval "$(ngkv completion bash)"    # ~/.bashrc',
    'source <(ngkv completion zsh)     # ~/.zshrc',
    'ngkv completion fish | source     # ~/.config/fish/config.fish',
  ],
}).runs(async () => (await import('./completion.run')).completion);
