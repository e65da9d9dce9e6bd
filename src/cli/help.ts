import type { HelpConfiguration } from 'commander';
import type { CommandSpec, OptionSpec } from '../commands/define';
import { ROOT } from '../commands/root';
import { longFlag } from '../commands/tree';
import { helpText, type Message } from '../core/language';
import { wrapAt } from '../core/values/wrap';
import type { Output } from '../ui/output/output';
import { msg } from './messages';

/** Many servers have an English locale, so this line is for those who cannot read the rest. */
const HOW_TO_SWITCH = '切换为中文：ngkv config set language zh';

const COMMANDERS_HEADINGS: Record<string, Message> = {
  'Usage:': msg.usageHeading,
  'Arguments:': msg.argumentsHeading,
  'Options:': msg.optionsHeading,
  'Commands:': msg.commandsHeading,
};

/** Makes commander lay out its help in the reader's language. */
export function helpLayout(output: Output): HelpConfiguration {
  const { words } = output;
  return {
    subcommandTerm: (command) => command.name(),
    styleTitle: (title) => output.paint.bold(words(COMMANDERS_HEADINGS[title] ?? helpText(title))),
    styleUsage: (usage) =>
      usage
        .replace('[options]', words(msg.optionsPlaceholder))
        .replace('[command]', words(msg.commandPlaceholder)),
    minWidthToWrap: 20,
    // commander breaks lines only at spaces, and takes every character for one column.
    boxWrap: (text, width) => text.replace(/.+/g, (line) => wrapAt(width + 1, line)),
  };
}

export function optionHelp({ help, choices }: OptionSpec): Message {
  return choices ? msg.withChoices({ help: helpText(help), choices }) : helpText(help);
}

/** What follows commander's own part of a command's help. */
export function helpFooter(spec: CommandSpec, { words, paint, language }: Output): string {
  const section = (heading: Message, lines: readonly string[]): string =>
    `\n${[paint.bold(words(heading)), ...lines].join('\n  ')}`;
  const examples = section(msg.examplesHeading, spec.examples);
  if (spec === ROOT) return language === 'en' ? `${examples}\n\n${HOW_TO_SWITCH}` : examples;
  return `${section(msg.sharedHeading, [ROOT.options?.map(longFlag).join(' ') ?? ''])}\n${examples}`;
}
