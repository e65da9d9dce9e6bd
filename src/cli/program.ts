import { Argument, Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import type { CommandSpec, OptionSpec } from '../commands/define';
import { DRY_RUN } from '../commands/options';
import { ROOT } from '../commands/root';
import { aliasesOf, HELP, OPTION_NAME, optionWords, subcommandOf, VERSION } from '../commands/tree';
import { usageError } from '../core/errors';
import { helpText, type Text } from '../core/language';
import { common, sentences } from '../core/messages';
import { shellWords } from '../core/values/shell';
import { quote } from '../core/values/text';
import { didYouMean } from '../core/values/typos';
import type { Output } from '../ui/output/output';
import { dispatch, type Input, type Parsed } from './dispatch';
import { helpFooter, helpLayout, optionHelp } from './help';
import { msg } from './messages';

type Given = string | string[] | boolean | undefined;

/** Where there is no terminal to ask. */
const HELP_WIDTH = 80;

/** Stands for a value in the command that the history records. */
const LEFT_OUT = '…';

function checked(
  what: string,
  given: Given,
  { isValue, choices }: Omit<OptionSpec, 'flags'>,
): void {
  for (const text of [given].flat()) {
    if (typeof text !== 'string') continue;
    if (text === '' && !isValue) throw usageError(msg.empty({ what }), common.isVariableUnset);
    if (choices && !choices.includes(text)) {
      throw usageError(
        msg.notAChoice({ what, choices, given: quote(text) }),
        didYouMean(text, choices),
      );
    }
  }
}

function toOption(spec: OptionSpec, help: string, words: string[]): Option {
  const option = new Option(spec.flags, help);
  const flag = option.long ?? '';
  if (spec.group) option.helpGroup(spec.group);
  if (spec.conflicts) option.conflicts([...spec.conflicts]);
  if (!option.required) return option;
  return option.argParser((text: string, earlier: string | string[] | undefined) => {
    checked(flag, text, spec);
    // In `--name $UNSET --dry-run`, the name must not become "--dry-run" and be written for real.
    const follower = words.find(
      (word, i) =>
        [option.long, option.short].includes(words[i - 1] ?? '') &&
        OPTION_NAME.test(word.split('=')[0] ?? ''),
    );
    if (follower) {
      throw usageError(
        msg.followedByOption({ flag, follower: follower.replace(/=.*/s, '') }),
        sentences(common.isVariableUnset, msg.valueAfterEquals({ flag })),
      );
    }
    if (spec.repeats || option.variadic) return [...(earlier ?? []), text];
    if (earlier !== undefined && earlier !== text) throw usageError(msg.givenTwice({ flag }));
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
  return command.options
    .filter(isGiven)
    .map(({ long, required }) => (required ? `${long} ${LEFT_OUT}` : `${long}`));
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
    for (const text of [given ?? []].flat())
      recorded.push(argument.isValue ? LEFT_OUT : shellWords(String(text)));
  }
  return {
    spec,
    input,
    namespaces,
    options: command.optsWithGlobals(),
    command: [...recorded, ...givenFlags(command)].join(' '),
    writes: Boolean(spec.options?.some(({ flags }) => flags === DRY_RUN.flags)) && !input.dryRun,
  };
}

/** Parses a command line and runs it. Returns the exit code. */
export async function runCommandLine(words: string[], output: Output): Promise<number> {
  let chosen: [CommandSpec, Command] | undefined;
  let failed: string[] = [];
  const flags = optionWords(words);
  const say = (help: Text): string => output.words(helpText(help));

  /** `rest` is the words after the command's own, if the line starts with its full name. */
  function define(command: Command, spec: CommandSpec, rest: string[]): void {
    command.summary(say(spec.summary)).aliases(aliasesOf(spec));
    if (spec.group) command.helpGroup(spec.group);
    // Of the many commands, only those that the line names need more than a line in their parent's
    // help.
    if (command.parent && ![spec.name, ...aliasesOf(spec)].some((name) => words.includes(name)))
      return;

    command.description([spec.summary, spec.description ?? []].flat().map(say).join('\n\n'));
    command.addHelpText('after', () => helpFooter(spec, output));
    command.exitOverride((error) => {
      failed = pathOf(command);
      throw error;
    });
    for (const { usage, help } of spec.arguments ?? [])
      command.addArgument(new Argument(usage, say(help)));
    for (const option of spec.options ?? [])
      command.addOption(toOption(option, say(optionHelp(option)), flags));
    // When the next word names a subcommand, nothing that is shown or parsed concerns the others.
    const next = subcommandOf(spec, rest[0] ?? '');
    for (const child of next ? [next] : (spec.commands ?? []))
      define(command.command(child.name), child, next ? rest.slice(1) : []);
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
      // Left to find these out, commander would build the two streams.
      getOutHelpWidth: () => output.columns ?? HELP_WIDTH,
      getErrHelpWidth: () => output.errorColumns ?? HELP_WIDTH,
      getOutHasColors: () => output.kind === 'terminal',
      getErrHasColors: () => output.errorColumns !== undefined,
    })
    .configureHelp(helpLayout(output))
    .showSuggestionAfterError(false)
    .helpOption(HELP.flags, say(HELP.help));
  define(program, ROOT, words);
  program.version(version, VERSION.flags, say(VERSION.help));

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
    throw (await import('./mistakes')).explainMistake(error, failed, words);
  }
  if (!chosen) return 0;
  output.wantsJson = Boolean(program.opts().json);
  return dispatch(parsedFrom(...chosen), output);
}
