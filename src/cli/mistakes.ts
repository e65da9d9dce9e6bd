import type { CommanderError } from 'commander';
import type { CommandSpec } from '../commands/define';
import { ROOT } from '../commands/root';
import { aliasesOf, leavesOf, longFlag, OPTION_NAME, subcommandOf } from '../commands/tree';
import { type CliError, usageError } from '../core/errors';
import type { Message } from '../core/language';
import { common, sentences, verbatim } from '../core/messages';
import { quote } from '../core/values/text';
import { closest } from '../core/values/typos';
import { findColumn } from '../features/fleet/columns';
import { msg } from './mistakes.messages';

/** What other tools call ngkv's commands. These words are only pointed out, and never run. */
const OTHER_NAMES: Record<string, string[]> = {
  set: ['put', 'write', 'update', 'change', 'add', 'create'],
  get: ['cat', 'read', 'view', 'info', 'describe', 'list', 'ls'],
  unset: ['reset', 'clear', 'delete', 'del', 'rm', 'remove'],
  create: ['add', 'new'],
  add: ['create', 'new'],
  delete: ['drop', 'revoke'],
  find: ['search', 'grep'],
  use: ['switch', 'select'],
  purge: ['clean', 'cleanup', 'prune'],
  agent: ['node', 'nodes', 'fleet'],
  key: ['kv'],
  ns: ['namespace', 'namespaces'],
  limits: ['retention'],
  frontend: ['theme'],
  diff: ['plan'],
  doctor: ['check', 'lint', 'validate'],
  history: ['log'],
  undo: ['revert', 'rollback'],
  status: ['whoami', 'ping'],
  config: ['settings'],
  sandbox: ['demo'],
};

/** A command of that name further down comes before one that is only called or spelt alike. */
function commandGuess(typed: string, parent: CommandSpec, path: string): Message | undefined {
  const deeper = leavesOf(parent, path).flatMap(([name, command]) =>
    [command.name, ...aliasesOf(command)].includes(typed) ? name : [],
  );
  if (deeper.length > 0) return msg.didYouMeanOneOf({ guesses: deeper });
  const names = parent.commands?.map(({ name }) => name) ?? [];
  const known = names.find((name) => OTHER_NAMES[name]?.includes(typed));
  if (known) return msg.useInstead({ command: `${path} ${known}` });
  const guess = closest(typed, names, typed.length > 5 ? 2 : 1);
  return guess ? common.didYouMean({ guess }) : undefined;
}

function insteadOf(word: string, spec: CommandSpec): Message | undefined {
  const command = new Map(Object.entries(spec.insteadOf ?? {})).get(word);
  return command ? msg.useInstead({ command }) : undefined;
}

function optionError(flag: string, spec: CommandSpec, seeHelp: Message): CliError {
  if (flag === '--token') return usageError(msg.tokenAsArgument, msg.giveTokenSafely);
  // Only an option's name is repeated: anything else may be a secret.
  if (!OPTION_NAME.test(flag))
    return usageError(msg.dashedArgument, sentences(msg.putDashesFirst, seeHelp));
  const flags = [...(spec.options ?? []), ...(ROOT.options ?? [])].map(longFlag);
  if (flags.includes(flag)) return usageError(msg.takesNoValue({ flag }), seeHelp);
  const word = flag.replace(/^-+/, '');
  const guess =
    closest(flag, flags, word.length > 5 ? 2 : 1) ??
    flags.find((each) => each.split('-').includes(word)) ??
    (flags.includes('--where') && findColumn(word) && `--where ${word}=VALUE`);
  return usageError(
    msg.unknownOption({ flag }),
    insteadOf(flag, spec) ?? (guess ? common.didYouMean({ guess }) : seeHelp),
  );
}

/** commander's complaint about the command at `path`, with the likely fix. */
export function explainMistake(
  { code, message }: CommanderError,
  path: string[],
  words: string[],
): CliError {
  const spec = path.slice(1).reduce((parent, word) => subcommandOf(parent, word) ?? parent, ROOT);
  const command = path.join(' ');
  const seeHelp = msg.seeHelp({ command });
  // commander gives what it complains of only inside its English sentence.
  const subject = /'([^=']*)/.exec(message)?.[1] ?? '';
  const [flag = '', other = ''] = message.match(/--[a-z-]+(?=( <[^>]*>)?')/g) ?? [];
  switch (code) {
    case 'commander.help':
      return usageError(msg.needsSubcommand({ command }));
    case 'commander.unknownOption':
      return optionError(subject, spec, seeHelp);
    case 'commander.unknownCommand':
      return usageError(
        msg.unknownCommand({ word: quote(subject) }),
        insteadOf(subject, spec) ?? commandGuess(subject, spec, command) ?? seeHelp,
      );
    case 'commander.excessArguments': {
      const takesAgents = spec.options?.some((option) => longFlag(option) === '--agent');
      return usageError(
        msg.tooManyArguments({ command }),
        sentences(
          msg.quoteSpaces,
          takesAgents && msg.agentsAfterOption,
          msg.example({ command: spec.examples[0] ?? command }),
        ),
      );
    }
    case 'commander.missingArgument': {
      const operands = (spec.arguments ?? []).map((argument) => argument.usage);
      const usage = msg.usage({ line: [command, ...operands].join(' ') });
      const maySwallow = spec.options?.some(
        (option) => option.flags.includes('...') && words.includes(longFlag(option)),
      );
      return usageError(
        msg.missingArgument({ name: subject }),
        sentences(maySwallow && msg.argumentsFirst, usage),
      );
    }
    case 'commander.optionMissingArgument':
      return usageError(msg.needsValue({ flag }), seeHelp);
    case 'commander.conflictingOption':
      return usageError(msg.conflict({ flag, other }), seeHelp);
    default:
      return usageError(verbatim(message.replace(/^error: /, '')), seeHelp);
  }
}
