import zsh from '../../../completions/_ngkv?raw';
import bash from '../../../completions/ngkv.bash?raw';
import fish from '../../../completions/ngkv.fish?raw';

const SCRIPTS = { bash, zsh, fish };

/** The script that teaches a shell to ask ngkv for completions. */
export function completionScript(shell: keyof typeof SCRIPTS): string {
  return SCRIPTS[shell];
}
