import type { Context } from './context';

/** What a shell may offer for an argument or for an option's value. */
export type Completion =
  | readonly string[]
  | 'namespace'
  | 'key'
  | 'agent'
  | 'region'
  | 'tag'
  | 'filter'
  | 'context'
  | 'history'
  | 'file';

interface Input {
  help: string;
  /** The only values allowed. */
  choices?: readonly string[];
  complete?: Completion;
  /** It carries a value to be stored: it may be empty, and the history does not record it. */
  isValue?: boolean;
}

export interface ArgumentSpec extends Input {
  /** `<required>`, `[optional]` or `<several...>`. The handler receives it under this name. */
  usage: string;
}

export interface OptionSpec extends Input {
  /** As commander takes them: `-y, --yes` or `--file <path>`. */
  flags: string;
  /** It may be given many times, and the handler receives a list. Otherwise a second value is an error. */
  repeats?: boolean;
  conflicts?: string[];
  /** The heading that it stands under in the help. */
  group?: string;
}

/** Receives the arguments and options as one object, and may return an exit code. */
export type Handler = (context: Context, input: never) => Promise<unknown>;

/** One definition feeds parsing, help, completion and the reference page. */
export interface CommandSpec {
  name: string;
  summary: string;
  description?: string;
  /** The heading that it stands under in its parent's help. */
  group?: string;
  arguments?: ArgumentSpec[];
  options?: OptionSpec[];
  examples: string[];
  commands?: CommandSpec[];
  /** A command's code is loaded only when it runs. */
  load?: () => Promise<Handler>;
}

const SYNONYMS = [
  ['list', 'ls'],
  ['get', 'show'],
  ['delete', 'del', 'rm', 'remove'],
];

export function aliasesOf({ name }: CommandSpec): string[] {
  return SYNONYMS.find((names) => names.includes(name))?.filter((other) => other !== name) ?? [];
}

export function subcommandOf(parent: CommandSpec, word: string): CommandSpec | undefined {
  return parent.commands?.find(
    (command) => command.name === word || aliasesOf(command).includes(word),
  );
}

export const HELP: OptionSpec = { flags: '-h, --help', help: 'show this help' };
export const VERSION: OptionSpec = { flags: '--version', help: "print ngkv's version" };

/** The words that may be options: those before `--`. */
export function optionWords(words: string[]): string[] {
  return words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
}

export const OPTION_NAME = /^(--[a-z][a-z-]*|-[a-z])$/;

export function flagsOf({ flags }: OptionSpec): string[] {
  return flags.split(/,? /).filter((part) => part.startsWith('-'));
}

export function longFlag(option: OptionSpec): string {
  return flagsOf(option).at(-1) ?? '';
}

/** The commands that run, each with its full name. */
export function leavesOf(
  command: CommandSpec,
  path = command.name,
): [path: string, command: CommandSpec][] {
  return (
    command.commands?.flatMap((child) => leavesOf(child, `${path} ${child.name}`)) ?? [
      [path, command],
    ]
  );
}
