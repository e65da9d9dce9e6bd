import { Argument, Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { usageError } from '../errors';
import { didYouMean, quote, shellCommand } from '../values/text';
import type { Context } from './context';
import { ROOT } from './definitions/root';
import {
  aliasesOf,
  type CommandSpec,
  HELP,
  longFlag,
  OPTION_NAME,
  type OptionSpec,
  optionWords,
  VERSION,
} from './spec';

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
  if (spec.conflicts) option.conflicts(spec.conflicts);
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

async function dispatch(spec: CommandSpec, command: Command, context: Context): Promise<unknown> {
  const input: Record<string, Given> = command.opts();
  const recorded = pathOf(command);
  const flags = command.options.filter((option) => {
    const given = input[option.attributeName()];
    return option.negate
      ? given === false
      : given !== undefined &&
          given !== false &&
          command.getOptionValueSource(option.attributeName()) === 'cli';
  });
  for (const [i, argument] of (spec.arguments ?? []).entries()) {
    const name = command.registeredArguments[i]?.name() ?? '';
    input[name] = command.processedArgs[i];
    checked(name.toUpperCase(), input[name], argument);
    if (!argument.isValue) recorded.push(...[command.processedArgs[i] ?? []].flat());
  }
  context.options = command.optsWithGlobals();
  context.out.wantsJson = Boolean(context.options.json);
  context.command = shellCommand(...recorded, ...flags.flatMap(({ long }) => (long ? [long] : [])));
  const handler = await spec.load?.();
  return handler?.(context, input as never);
}

/** Parses a command line and runs it. Returns what the command returns. */
export async function runCommandLine(words: string[], context: Context): Promise<unknown> {
  let result: unknown;
  let failed: string[] = [];

  function define(command: Command, spec: CommandSpec): void {
    command.summary(spec.summary).aliases(aliasesOf(spec));
    if (spec.group) command.helpGroup(spec.group);
    // Of the many commands, only those that the line names need more than a line in their parent's help.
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
    for (const option of spec.options ?? [])
      command.addOption(toOption(option, optionWords(words)));
    for (const child of spec.commands ?? []) define(command.command(child.name), child);
    if (spec.commands) command.helpCommand(false);
    if (spec.load) {
      command.action(async () => {
        result = await dispatch(spec, command, context);
      });
    }
  }

  const program = new Command(ROOT.name)
    .configureOutput({
      writeOut: (text) => context.out.write(text),
      writeErr: (text) => context.out.say(text),
      outputError: () => {},
    })
    .configureHelp({
      subcommandTerm: (command) => command.name(),
      styleTitle: (title) => context.out.paint.bold(title),
    })
    .showSuggestionAfterError(false)
    .helpOption(HELP.flags, HELP.help);
  define(program, ROOT);
  program.version(version, VERSION.flags, VERSION.help);

  try {
    await program.parseAsync(
      words[0] === 'help' || words.length === 0 ? [...words.slice(1), '--help'] : words,
      {
        from: 'user',
      },
    );
    return result;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return undefined;
    throw (await import('./mistakes')).explainMistake(error, failed);
  }
}
