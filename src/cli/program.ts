import { Argument, Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import type { CommandSpec, OptionSpec } from '../commands/define';
import { DRY_RUN } from '../commands/options';
import { ROOT } from '../commands/root';
import { aliasesOf, HELP, longFlag, OPTION_NAME, optionWords, VERSION } from '../commands/tree';
import { usageError } from '../core/errors';
import { didYouMean, quote, shellWords } from '../core/values/text';
import type { Output } from '../ui/output/output';
import { dispatch, type Input, type Parsed } from './dispatch';

type Given = string | string[] | boolean | undefined;

function checked(
  what: string,
  given: Given,
  { isValue, choices }: Omit<OptionSpec, 'flags'>,
): void {
  for (const text of [given].flat()) {
    if (typeof text !== 'string') continue;
    if (text === '' && !isValue)
      throw usageError(`${what} is empty.`, 'Is a shell variable unset?');
    if (choices && !choices.includes(text)) {
      throw usageError(
        `${what} must be one of ${choices.join(', ')}, not ${quote(text)}.`,
        didYouMean(text, choices),
      );
    }
  }
}

function toOption(spec: OptionSpec, words: string[]): Option {
  const option = new Option(
    spec.flags,
    spec.choices ? `${spec.help}: ${spec.choices.join(', ')}` : spec.help,
  );
  if (spec.group) option.helpGroup(spec.group);
  if (spec.conflicts) option.conflicts([...spec.conflicts]);
  if (!option.required) return option;
  return option.argParser((text: string, earlier: string | string[] | undefined) => {
    checked(option.long ?? '', text, spec);
    // In `--name $UNSET --dry-run`, the name must not become "--dry-run" and be written for real.
    const follower = words.find(
      (word, i) =>
        [option.long, option.short].includes(words[i - 1] ?? '') &&
        OPTION_NAME.test(word.split('=')[0] ?? ''),
    );
    if (follower) {
      const hint = `Is a shell variable unset? A value that looks like an option goes after =, as in ${option.long}=--x`;
      throw usageError(
        `${option.long} needs a value, and is followed by ${follower.split('=')[0]}.`,
        hint,
      );
    }
    if (spec.repeats || option.variadic) return [...(earlier ?? []), text];
    if (earlier !== undefined && earlier !== text)
      throw usageError(`${option.long} is given twice.`);
    return text;
  });
}

function pathOf(command: Command): string[] {
  return command.parent ? [...pathOf(command.parent), command.name()] : [command.name()];
}

/** The options that were given, as the handler receives them. */
function optionsOf(spec: CommandSpec, command: Command): Input {
  const given: Record<string, Given> = command.opts();
  const fields = new Map<string, string>();
  const input: Input = { ...given, fields };
  for (const [i, { field, parse }] of (spec.options ?? []).entries()) {
    const option = command.options[i] as Option;
    const value = given[option.attributeName()];
    if (value === undefined) continue;
    if (field) fields.set(field, String(value));
    const read = (text: string): unknown => parse?.(text, option.long ?? '');
    if (parse)
      input[option.attributeName()] = Array.isArray(value) ? value.map(read) : read(String(value));
  }
  return input;
}

function givenFlags(command: Command): string[] {
  const isGiven = (option: Option): boolean => {
    const name = option.attributeName();
    return (
      command.getOptionValueSource(name) === 'cli' &&
      (command.getOptionValue(name) === false) === option.negate
    );
  };
  return command.options.filter(isGiven).map(({ long }) => long ?? '');
}

function parsedFrom(spec: CommandSpec, command: Command): Parsed {
  const input = optionsOf(spec, command);
  const recorded = pathOf(command);
  const namespaces: string[] = [];
  for (const [i, argument] of (spec.arguments ?? []).entries()) {
    const written = command.registeredArguments[i]?.name() ?? '';
    const name = written.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    const given: Given = command.processedArgs[i];
    checked(written.toUpperCase().replace('-', '_'), given, argument);
    input[name] = given;
    if (argument.complete === 'namespace') namespaces.push(name);
    if (!argument.isValue) recorded.push(...[given ?? []].flat().map(String));
  }
  return {
    spec,
    input,
    namespaces,
    options: command.optsWithGlobals(),
    command: shellWords(...recorded, ...givenFlags(command)),
    writes: Boolean(spec.options?.some(({ flags }) => flags === DRY_RUN.flags)) && !input.dryRun,
  };
}

/** Parses a command line and runs it. Returns the exit code. */
export async function runCommandLine(words: string[], output: Output): Promise<number> {
  let chosen: [CommandSpec, Command] | undefined;
  let failed: string[] = [];
  const flags = optionWords(words);

  function define(command: Command, spec: CommandSpec): void {
    command.summary(spec.summary).aliases(aliasesOf(spec));
    if (spec.group) command.helpGroup(spec.group);
    // Of the many commands, only those that the line names need more than a line in their parent's
    // help.
    if (command.parent && ![spec.name, ...aliasesOf(spec)].some((name) => words.includes(name)))
      return;

    command.description([spec.summary, spec.description].filter(Boolean).join('\n\n'));
    if (command.parent)
      command.addHelpText(
        'after',
        `\nEverywhere (see ngkv --help):\n  ${ROOT.options?.map(longFlag).join(' ')}`,
      );
    command.addHelpText(
      'after',
      `\nExamples:\n${spec.examples.map((example) => `  ${example}`).join('\n')}`,
    );
    command.exitOverride((error) => {
      failed = pathOf(command);
      throw error;
    });
    for (const { usage, help } of spec.arguments ?? [])
      command.addArgument(new Argument(usage, help));
    for (const option of spec.options ?? []) command.addOption(toOption(option, flags));
    for (const child of spec.commands ?? []) define(command.command(child.name), child);
    if (spec.commands) command.helpCommand(false);
    if (spec.run) {
      command.action(() => {
        chosen = [spec, command];
      });
    }
  }

  const program = new Command(ROOT.name)
    .configureOutput({
      writeOut: (text) => output.write(text),
      writeErr: (text) => output.writeError(text),
      outputError: () => {},
    })
    .configureHelp({
      subcommandTerm: (command) => command.name(),
      styleTitle: (title) => output.paint.bold(title),
    })
    .showSuggestionAfterError(false)
    .helpOption(HELP.flags, HELP.help);
  define(program, ROOT);
  program.version(version, VERSION.flags, VERSION.help);

  try {
    program.parse(
      words[0] === 'help' || words.length === 0 ? [...words.slice(1), '--help'] : words,
      {
        from: 'user',
      },
    );
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return 0;
    throw (await import('./mistakes')).explainMistake(error, failed);
  }
  if (!chosen) return 0;
  output.wantsJson = Boolean(program.opts().json);
  return dispatch(parsedFrom(...chosen), output);
}
