import { CliError } from '../errors';
import type { Client } from '../nodeget/client';
import { type Change, pathOf } from './model';
import { type Sending, type Sent, sendSteps, type Watcher } from './send';
import { type Standing, standings } from './verify';

const MOST_ATTEMPTS = 3;

/** The error if the read fails, so that the report of what was sent is never lost. */
function readAgain(client: Client, changes: Change[]): Promise<Standing[] | CliError> {
  return standings(client, changes).catch((error) => {
    if (error instanceof CliError) return error;
    throw error;
  });
}

/**
 * For writes that would destroy what someone else has written meanwhile. When an answer is lost,
 * they are sent again only where the old value is still there.
 */
export async function sendGuarded(
  client: Client,
  changes: Change[],
  sending: Sending<Change>,
  watcher: Watcher,
): Promise<Sent> {
  let due = changes;
  let refusal: CliError | undefined;
  for (let attempt = 1; ; attempt++) {
    const sent = await sendSteps(client, due, { ...sending, once: true }, watcher);
    refusal ??= sent.refusal;
    const unanswered = due.filter(({ status, error }) => status === 'unknown' && !error);
    if (!sent.halt || unanswered.length === 0 || watcher.stop.aborted) return { ...sent, refusal };

    const found = await readAgain(client, unanswered);
    if (found instanceof CliError) return { ...sent, refusal };
    for (const [i, change] of unanswered.entries()) {
      if (found[i] === 'after') change.status = 'applied';
      if (found[i] === 'other') change.error = 'changed by someone else, so not sent again';
    }
    due = due.filter(({ status, error }) => status !== 'applied' && !error);
    if (found.includes('other')) refusal ??= sent.halt;
    if (due.length === 0) return { refusal };
    if (attempt === MOST_ATTEMPTS) return { ...sent, refusal };
  }
}

/** Why the source of a move must stay: it was written to while the copy was being made. */
export async function whyKeep(client: Client, deletes: Change[]): Promise<CliError | undefined> {
  const found = await readAgain(client, deletes);
  if (found instanceof CliError) return found;
  const changed = deletes.find((_, i) => found[i] === 'other');
  if (!changed) return undefined;
  const message = `Someone else changed ${pathOf(changed)} meanwhile, so it was not deleted.`;
  return new CliError('refused', message, 'Look at the new value first.');
}
