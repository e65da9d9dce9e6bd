import type { CommanderError } from 'commander';
import type { CommandSpec } from '../commands/define';
import { ROOT } from '../commands/root';
import { leavesOf, longFlag, OPTION_NAME, subcommandOf } from '../commands/tree';
import { type CliError, usageError } from '../core/errors';
import { closest } from '../core/values/text';
import { findColumn } from '../features/fleet/columns';

/** A command of that name further down comes before one that is only spelt alike. */
function commandGuess(typed: string, parent: CommandSpec, path: string): string | undefined {
  const deeper = leavesOf(parent, path).flatMap(([name, command]) =>
    command.name === typed ? name : [],
  );
  if (deeper.length > 0) return `Did you mean: ${deeper.join(', ')}?`;
  const alike = closest(
    typed,
    parent.commands?.map(({ name }) => name) ?? [],
    typed.length > 5 ? 2 : 1,
  );
  return alike && `Did you mean ${alike}?`;
}

function optionError(name: string, spec: CommandSpec, seeHelp: string): CliError {
  if (name === '--token')
    return usageError(
      'A token is never an argument: other users could see it.',
      'Set NODEGET_TOKEN, or use --token-file.',
    );
  // Only an option's name is repeated: anything else may be a secret.
  if (!OPTION_NAME.test(name))
    return usageError(
      'An argument starts with a dash, and is no option.',
      `Put -- before such a value. ${seeHelp}`,
    );
  const flags = [...(spec.options ?? []), ...(ROOT.options ?? [])].map(longFlag);
  if (flags.includes(name)) return usageError(`${name} takes no value.`, seeHelp);
  const word = name.replace(/^-+/, '');
  const alike =
    flags.find((flag) => flag.split('-').includes(word)) ??
    closest(name, flags, word.length > 5 ? 2 : 1);
  const asFilter =
    flags.includes('--where') && findColumn(word) && `Did you mean --where ${word}=VALUE?`;
  return usageError(
    `Unknown option ${name}.`,
    alike ? `Did you mean ${alike}?` : asFilter || seeHelp,
  );
}

/** commander's complaint about the command at `path`, with the likely fix. */
export function explainMistake({ code, message }: CommanderError, path: string[]): CliError {
  const spec = path.slice(1).reduce((parent, word) => subcommandOf(parent, word) ?? parent, ROOT);
  const command = path.join(' ');
  const seeHelp = `See: ${command} --help`;
  const said = message.replace(/^error: |\.$/g, '');
  const subject = /'([^=']*)/.exec(said)?.[1] ?? '';
  const sentence = `${said.charAt(0).toUpperCase()}${said.slice(1)}.`;
  const usage = `Usage: ${[command, ...(spec.arguments ?? []).map((argument) => argument.usage)].join(' ')}`;
  const instead = new Map(Object.entries(spec.insteadOf ?? {})).get(subject);
  if (instead && code.startsWith('commander.unknown'))
    return usageError(sentence, `Did you mean: ${instead}`);
  switch (code) {
    case 'commander.help':
      return usageError(`${command} needs a subcommand.`);
    case 'commander.unknownOption':
      return optionError(subject, spec, seeHelp);
    case 'commander.unknownCommand':
      return usageError(sentence, commandGuess(subject, spec, command) ?? seeHelp);
    case 'commander.excessArguments':
      if (spec.options?.some((option) => longFlag(option) === '--agent'))
        return usageError(sentence, `${usage}. Agents go after --agent. ${seeHelp}`);
      return usageError(sentence, `${usage}. Quote a value that has spaces. ${seeHelp}`);
    case 'commander.missingArgument':
      return usageError(
        sentence,
        `${usage}. Put arguments before an option that takes several values.`,
      );
    default:
      return usageError(sentence, seeHelp);
  }
}
