import { verbatim } from '../core/messages';
import { Client } from '../server/client';
import type { Connection } from '../server/endpoint';
import { resolveConnection } from '../state/local/connection';
import type { Session } from './session';

/** A client whose requests `--verbose` logs. */
export function clientFor(session: Session, connection: Connection, readOnly: boolean): Client {
  const { secrets, invocation } = session;
  const trace = invocation.options.verbose
    ? (line: string) => session.say(verbatim(line))
    : undefined;
  return new Client(connection, { secrets, trace, readOnly });
}

export async function connect(session: Session): Promise<Client> {
  const { surroundings, secrets, invocation } = session;
  const connection = await resolveConnection(surroundings, invocation.options, session.note);
  secrets.hideToken(connection.token);
  return clientFor(session, connection, !invocation.writes);
}
