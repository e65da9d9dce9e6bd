import type { CommandSpec } from '../commands/define';
import { type Invocation, Session } from '../commands/session';
import { CliError } from '../core/errors';
import type { Output } from '../ui/output/output';

export type Input = Record<string, unknown>;

/** One parsed command line. */
export interface Parsed extends Invocation {
  spec: CommandSpec;
  input: Input;
  /** The members of the input that hold namespaces. */
  namespaces: string[];
}

async function withAgentsResolved(session: Session, { input, namespaces }: Parsed): Promise<Input> {
  const given = namespaces.filter((name) => input[name] !== undefined);
  const texts = given.flatMap((name) => input[name] as string | string[]);
  if (!texts.some((text) => text.startsWith('@'))) return input;
  const { resolveAtNames } = await import('../commands/at-names');
  const resolved = await resolveAtNames(session, texts);
  const meaning = (text: string): string | undefined => resolved[texts.indexOf(text)];
  const members = given.map((name) => {
    const own = input[name] as string | string[];
    return [name, Array.isArray(own) ? own.map(meaning) : meaning(own)];
  });
  return { ...input, ...Object.fromEntries(members) };
}

/** Runs a command's handler, shows what it returns, and gives the exit code. */
export async function dispatch(parsed: Parsed, output: Output): Promise<number> {
  const session = new Session(output, parsed);
  const stopListening = output.surroundings.onSignal('SIGINT', () => session.interrupt());
  try {
    const view = await parsed.spec.run?.(session, await withAgentsResolved(session, parsed));
    await session.unlock();
    if (view) await session.show(view);
    return view?.exit ?? 0;
  } catch (error) {
    await session.unlock();
    if (!(error instanceof CliError) || !session.isConnected) throw error;
    throw await (await import('../commands/explain')).explain(session, error, parsed.spec);
  } finally {
    await session.close();
    stopListening();
  }
}
