import type { CommandSpec } from '../../src/commands/define';
import { ROOT } from '../../src/commands/root';
import { HELP, VERSION } from '../../src/commands/tree';
import type { Text } from '../../src/core/language';

function textsOf(command: CommandSpec): (Text | undefined)[] {
  return [
    command.group,
    command.summary,
    command.description,
    ...(command.arguments ?? []).map(({ help }) => help),
    ...(command.options ?? []).flatMap(({ group, help }) => [group, help]),
    ...(command.commands ?? []).flatMap(textsOf),
  ];
}

/** The English that stands in the definitions. A message there has its own translation. */
export function helpTexts(): string[] {
  return [...textsOf(ROOT), HELP.help, VERSION.help].filter((text) => typeof text === 'string');
}
