import { verbatim } from '../core/messages';
import { Client } from '../server/client';
import { resolveConnection } from '../state/local/connection';
import type { Session } from './session';

export async function connect(session: Session): Promise<Client> {
  const { surroundings, secrets, invocation } = session;
  const connection = await resolveConnection(surroundings, invocation.options, session.note);
  secrets.hideToken(connection.token);
  const trace = invocation.options.verbose
    ? (line: string) => session.say(verbatim(line))
    : undefined;
  return new Client(connection, { secrets, trace, readOnly: !invocation.writes });
}
