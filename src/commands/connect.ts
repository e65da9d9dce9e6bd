import { CliError } from '../core/errors';
import { Client } from '../server/client';
import { resolveConnection } from '../state/local/connection';
import type { Session } from './session';

function lostLock(): CliError {
  return new CliError(
    'refused',
    'This run was suspended, and another run of ngkv has taken over the write lock.',
    'That run may have changed the same keys. See what it did: ngkv history',
  );
}

export async function connect(session: Session): Promise<Client> {
  const { surroundings, secrets, invocation } = session;
  const connection = await resolveConnection(surroundings, invocation.options, session.note);
  secrets.hideToken(connection.token);
  const trace = invocation.options.verbose ? (line: string) => session.say(line) : undefined;
  const whyNotWrite = (): CliError | undefined => (session.hasLostLock ? lostLock() : undefined);
  return new Client(connection, { secrets, trace, readOnly: !invocation.writes, whyNotWrite });
}
