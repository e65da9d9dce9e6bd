import type { ArgumentSpec, CommandSpec, OptionSpec } from '../../commands/define';
import { ROOT } from '../../commands/root';
import { flagsOf, HELP, longFlag, subcommandOf, VERSION } from '../../commands/tree';

/** What a command line has said so far. */
export interface Position {
  command: CommandSpec;
  /** The command's own options, then the global ones. */
  options: OptionSpec[];
  operands: string[];
  /** Each option that was given, by its long flag, with its last value. */
  given: Map<string, string>;
  /** The option that the next word is a value of. */
  pending?: OptionSpec;
  /** No `--` has ended the options, and none is waiting for its value. */
  takesOption: boolean;
}

export function isVariadic(input: OptionSpec | ArgumentSpec): boolean {
  return ('flags' in input ? input.flags : input.usage).includes('...');
}

function optionsOf(command: CommandSpec): OptionSpec[] {
  return [
    ...(command === ROOT ? [VERSION] : (command.options ?? [])),
    ...(ROOT.options ?? []),
    HELP,
  ];
}

/** Reads `--flag` or `--flag=value`. */
export function readOption(
  word: string,
  options: OptionSpec[],
): { option?: OptionSpec; value?: string } {
  const [flag = '', value] = word.split(/=(.*)/s);
  return { option: options.find((option) => flagsOf(option).includes(flag)), value };
}

/** Follows the words after `ngkv` as the parser will, but never fails. */
export function positionAfter(words: string[]): Position {
  let command = ROOT;
  let pending: OptionSpec | undefined;
  let [needsValue, ended] = [false, false];
  const operands: string[] = [];
  const given = new Map<string, string>();
  for (const word of words[0] === 'help' ? words.slice(1) : words) {
    if (!ended && !needsValue && /^-[^\d.]/.test(word)) {
      const { option, value } = readOption(word, optionsOf(command));
      if (option) given.set(longFlag(option), value ?? '');
      needsValue = value === undefined && Boolean(option?.flags.includes('<'));
      pending = needsValue ? option : undefined;
      ended = word === '--';
    } else if (pending) {
      given.set(longFlag(pending), word);
      needsValue = false;
      if (!isVariadic(pending)) pending = undefined;
    } else {
      const child = operands.length === 0 && subcommandOf(command, word);
      if (child) command = child;
      else operands.push(word);
    }
  }
  return {
    command,
    options: optionsOf(command),
    operands,
    given,
    pending,
    takesOption: !ended && !needsValue,
  };
}
