import type { CommandSpec, OptionSpec } from './define';

const SYNONYMS = [
  ['list', 'ls'],
  ['get', 'show'],
  ['delete', 'del', 'rm', 'remove'],
  ['copy', 'cp'],
  ['move', 'mv'],
  ['rename', 'mv'],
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

/** The commands that run, each once, with its first full name. */
export function leavesOf(
  command: CommandSpec,
  path = command.name,
): [path: string, command: CommandSpec][] {
  const leaves = command.commands?.flatMap((child) => leavesOf(child, `${path} ${child.name}`)) ?? [
    [path, command],
  ];
  return leaves.filter(([, leaf], i) => leaves.findIndex(([, first]) => first === leaf) === i);
}
