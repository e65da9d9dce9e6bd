import type { Text } from '../core/language';
import type { View } from '../core/view';
import type { InputOf } from './input';
import type { Session } from './session';

/**
 * What a shell may offer for an argument or for an option's value. A `namespace` may be given as
 * `@AGENT`.
 */
export type Completion =
  | readonly string[]
  | 'namespace'
  | 'pattern'
  | 'key'
  | 'agent'
  | 'region'
  | 'tag'
  | 'column'
  | 'field'
  | 'filter'
  | 'context'
  | 'history'
  | 'file';

interface Operand {
  /** English, which the `help.zh.ts` beside the definition translates; or a message. */
  help: Text;
  /** The only values allowed. */
  choices?: readonly string[];
  complete?: Completion;
  /** It carries a value to be stored: it may be empty, and the history does not record it. */
  isValue?: boolean;
}

export interface ArgumentSpec extends Operand {
  /** `<required>`, `[optional]` or `<several...>`. The handler receives it under this name. */
  usage: string;
}

export interface OptionSpec extends Operand {
  /** `-y, --yes` or `--max-keys <n>`. The handler receives it as `yes` or `maxKeys`. */
  flags: string;
  /**
   * It may be given many times, and the handler receives a list. Otherwise a second value is an
   * error.
   */
  repeats?: boolean;
  /** Turns its text into what the handler receives, or throws a usage error that names the flag. */
  parse?(text: string, flag: string): unknown;
  /**
   * For a flag that is made from the catalogue: the handler finds it in `fields`, under this key.
   */
  field?: string;
  conflicts?: readonly string[];
  /** The heading that it stands under in the help. */
  group?: string;
}

interface Description {
  name: string;
  summary: string;
  description?: Text;
  arguments?: readonly ArgumentSpec[];
  options?: readonly OptionSpec[];
  examples: readonly string[];
  /** The command or option to suggest for a subcommand or an option that people try, and that does not exist. */
  insteadOf?: Readonly<Record<string, string>>;
}

/** What a command does. It returns what to show, and never prints it. */
export type Handler<Command extends { input?: unknown }> = (
  session: Session,
  input: NonNullable<Command['input']>,
) => Promise<View>;

/** One definition feeds parsing, help, completion and the reference page. */
export interface CommandSpec<Input = unknown> extends Description {
  /** The heading that it stands under in its parent's help. */
  group?: string;
  commands?: readonly CommandSpec[];
  /** Loads the handler, and gives it the parsed input. */
  run?(session: Session, input: Input): Promise<View>;
  /** A type only. */
  input?: Input;
}

/**
 * Defines a command. The type of its handler's input is inferred from the arguments and options,
 * and the handler's code is loaded only when it runs. (`runs` is a second call so that the handler
 * can name the type.)
 */
export function command<const D extends Description>(description: D) {
  return {
    runs(
      load: () => Promise<(session: Session, input: InputOf<D>) => Promise<View>>,
    ): CommandSpec<InputOf<D>> {
      return { ...description, run: async (session, input) => (await load())(session, input) };
    },
  };
}

export function group(
  description: Description & { commands: readonly CommandSpec[] },
): CommandSpec {
  return description;
}
