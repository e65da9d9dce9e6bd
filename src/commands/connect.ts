import { verbatim } from '../core/messages';
import { Client } from '../server/client';
import type { Connection } from '../server/endpoint';
import { type ConnectionOptions, resolveConnection } from '../state/local/connection';
import type { Output } from '../ui/output/output';
import type { Session } from './session';

/** A client whose requests `--verbose` logs. */
export function clientFor(session: Session, connection: Connection, readOnly: boolean): Client {
  const { secrets, invocation } = session;
  const trace = invocation.options.verbose
    ? (line: string) => session.say(verbatim(line))
    : undefined;
  return new Client(connection, { secrets, trace, readOnly });
}

/** The options that were typed to choose this connection. A query may be secret, so it is left out. */
function serverOptions(typed: ConnectionOptions, { endpoint }: Connection): string[] {
  const { context, url, tokenFile, caFile } = typed;
  return Object.entries({
    '--context': context,
    '--url': url && endpoint.url,
    '--token-file': tokenFile,
    '--ca-file': caFile,
  }).flatMap(([flag, value]) => (value ? [flag, value] : []));
}

export async function connect(session: Session, output: Output): Promise<Client> {
  const { surroundings, secrets, invocation } = session;
  const connection = await resolveConnection(surroundings, invocation.options, session.note);
  secrets.hideToken(connection.token);
  output.serverOptions = serverOptions(invocation.options, connection);
  return clientFor(session, connection, !invocation.writes);
}
