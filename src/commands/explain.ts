import { BadToken, CliError } from '../core/errors';
import { NoSuchAgent } from '../features/fleet/no-such-agent';
import { NoSuchNamespace } from '../server/read-errors';
import { datesError } from '../server/token-dates';
import type { CommandSpec } from './define';
import { OUTPUT } from './options';
import { msg } from './save-export.messages';
import type { Session } from './session';

/** The error with its real cause, where another question to the server can find one. */
export async function explain(
  session: Session,
  error: CliError,
  spec?: CommandSpec,
): Promise<CliError> {
  const unknown =
    error instanceof NoSuchAgent
      ? error.typed
      : error instanceof NoSuchNamespace && error.namespace;
  if (unknown && spec?.options?.includes(OUTPUT) && /\.(ya?ml|json|[ct]sv|ics)$/i.test(unknown))
    return new CliError(error.code, error.text, msg.fileAfterOption);
  if (error instanceof NoSuchAgent) {
    const { withFormerNameHint } = await import('./agent/former-names');
    return withFormerNameHint(session, error).catch(() => error);
  }
  if (error instanceof NoSuchNamespace) {
    const hint = await (await import('./at-names')).agentHint(session, error.namespace);
    return hint ? new NoSuchNamespace(error.namespace, hint) : error;
  }
  if (error.code !== 'denied' || error instanceof BadToken) return error;
  return (
    (await session
      .client()
      .then(datesError)
      .catch(() => undefined)) ?? error
  );
}
