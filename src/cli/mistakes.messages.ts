import { messages } from '../core/language';

export const msg = messages('mistakes', {
  unknownCommand: ({ word }: { word: string }) => `Unknown command ${word}.`,
  unknownOption: ({ flag }: { flag: string }) => `Unknown option ${flag}.`,
  needsSubcommand: ({ command }: { command: string }) => `${command} needs a subcommand.`,
  missingArgument: ({ name }: { name: string }) => `Missing required argument <${name}>.`,
  tooManyArguments: ({ command }: { command: string }) => `Too many arguments for ${command}.`,
  needsValue: ({ flag }: { flag: string }) => `${flag} needs a value.`,
  takesNoValue: ({ flag }: { flag: string }) => `${flag} takes no value.`,
  conflict: ({ flag, other }: { flag: string; other: string }) =>
    `${flag} cannot be used with ${other}.`,
  tokenAsArgument: 'ngkv takes no token on the command line, where other users could see it.',
  giveTokenSafely: 'Set NODEGET_TOKEN, or use --token-file.',
  dashedArgument: 'An argument starts with a dash, but is not an option.',
  putDashesFirst: 'Put -- before such a value.',
  agentsAfterOption: 'Agents go after --agent.',
  quoteSpaces: 'Quote a value that has spaces.',
  argumentsFirst: 'Put arguments before an option that takes several values.',
  usage: ({ line }: { line: string }) => `Usage: ${line}`,
  example: ({ command }: { command: string }) => `A typical use is: ${command}`,
  seeHelp: ({ command }: { command: string }) => `See: ${command} --help`,
  didYouMeanOneOf: ({ guesses }: { guesses: string[] }) => `Did you mean: ${guesses.join(', ')}?`,
  useInstead: ({ command }: { command: string }) => `Use this instead: ${command}`,
});
