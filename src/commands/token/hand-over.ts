import { CliError } from '../../core/errors';
import type { Message } from '../../core/language';
import { shellCommand } from '../../core/values/shell';
import type { View } from '../../core/view';
import { deleteToken, type MadeToken } from '../../features/tokens/steps';
import { planActions } from '../../plan/model';
import type { Session } from '../session';
import { send } from '../writing/commit';
import { msg } from './messages';

/**
 * Shows a view with the secrets of new tokens. The server never gives a secret again, so if stdout
 * does not take the view, the tokens are deleted: none is left that nobody holds.
 */
export async function handOverTokens(
  session: Session,
  view: View,
  keys: string[],
  retry: Message = msg.redirectAndRetry,
): Promise<void> {
  if (await session.handOver(view)) return;
  const steps = keys.map((token_key) => deleteToken({ token_key, username: null }));
  await send(session, planActions(await session.snapshot(), [steps]), {});
  const live = steps.filter(({ status }) => status !== 'applied').map(({ target }) => target);
  if (live.length === 0) throw new CliError('usage', msg.unprintedAndDeleted, retry);
  throw new CliError(
    'partial',
    msg.unprintedAndLeft,
    msg.deleteUnheld,
    live.map((key) => shellCommand('ngkv', 'token', 'delete', key)),
  );
}

/** A write's report, with the token alone on stdout. */
export function showingToken(report: View, { key, secret }: MadeToken): View {
  const token = `${key}:${secret}`;
  return {
    ...report,
    showsSecrets: true,
    json: (notes) => ({ token, key, ...(report.json(notes) as object) }),
    parts: () => [{ lines: [token] }],
  };
}
