import { inEnglish } from '../language';
import { msg } from './messages';
import { escapeControls } from './text';

// Commands that ngkv prints for a person to run.

/** zsh expands a word that starts with `=`, and fish expands `%self`. */
const BARE_WORD = /^(?![=%])[\w@%+=:,./-]+$/;

/** Text as it stands between single quotes. There, fish reads `\\` and `\'` as escapes. */
export function asInShell(text: string): string {
  return text.replace(/'|\\(?=['\\]|$)/g, "'\\$&'");
}

/** Text that sh, bash, zsh and fish read back as exactly these words. It may not be fit to print. */
export function shellWords(...words: string[]): string {
  return words.map((word) => (BARE_WORD.test(word) ? word : `'${asInShell(word)}'`)).join(' ');
}

/**
 * Stands in for a command that would no longer mean the same once it was escaped or masked. A
 * command is a string, so this is one too, and `translatedBy` puts it into the reader's language.
 */
export const NO_COMMAND = inEnglish(msg.noCommand);

/** A command to print. The shells share no way to spell a control character. */
export function shellCommand(...words: string[]): string {
  const isPrintable = words.every((word) => word.isWellFormed() && escapeControls(word) === word);
  return isPrintable ? shellWords(...words) : NO_COMMAND;
}

/** One of ngkv's own, whose operands stay operands even if one starts with a dash. */
export function ngkvCommand(command: string, operands: string[], flags: string[] = []): string {
  const isDashed = operands.some((word) => /^-(?!\d+(\.\d+)?$)/.test(word));
  const rest = isDashed ? [...flags, '--', ...operands] : [...operands, ...flags];
  return shellCommand('ngkv', ...command.split(' '), ...rest);
}

/** Commands that each run if the one before succeeded. All of them are shown, or none. */
export function inSequence(commands: string[]): string {
  return commands.includes(NO_COMMAND) ? NO_COMMAND : commands.join(' && ');
}

/** Quoted text, which is passed over, or the start of a command of ngkv's that talks to a server. */
const SERVER_COMMAND = /'[^']*'|\\.|(?<=^| && )ngkv (?!context |config )/g;

/** A command, or a sequence of them, with these global options given to each. */
export function withOptions(command: string, options: string[]): string {
  if (options.length === 0) return command;
  const start = shellCommand('ngkv', ...options);
  if (start === NO_COMMAND) return NO_COMMAND;
  return command.replace(SERVER_COMMAND, (found) => (found === 'ngkv ' ? `${start} ` : found));
}
