import { formatDay } from '../../core/conventions/dates';
import { CliError, cancelled, inOneLine } from '../../core/errors';
import { sentences, verbatim } from '../../core/messages';
import type { Connection } from '../../server/endpoint';
import { certificateToPin } from '../../server/http/certificate-to-pin';
import { clientFor } from '../connect';
import type { Session } from '../session';
import { msg } from './messages';

/** Shows a certificate that this machine does not trust, and returns it if the person pins it. */
export async function offerToPin(
  session: Session,
  connection: Connection,
): Promise<string | undefined> {
  const { endpoint, ca } = connection;
  if (ca || !endpoint.origin.startsWith('https:')) return undefined;
  const certificate = await certificateToPin(connection);
  if (!certificate) return undefined;

  const names = certificate.subjectAltName ?? certificate.subject?.replaceAll('\n', ', ');
  const until = formatDay(Date.parse(certificate.validTo));
  session.say(msg.untrusted({ url: endpoint.url }));
  session.say(msg.certificate({ names, until }));
  session.say(verbatim(certificate.fingerprint256));
  session.say(msg.compare);
  if (await session.confirm(msg.askToPin)) return certificate.toString();
  throw cancelled();
}

/** Ends the command if the server refuses the token. If there is no answer, the person decides. */
export async function tryToken(session: Session, connection: Connection): Promise<void> {
  const client = clientFor(session, connection, true);
  try {
    await client.identity();
  } catch (error) {
    if (!(error instanceof CliError)) throw error;
    if (error.code !== 'server')
      throw new CliError(error.code, sentences(error.text, msg.nothingSaved), error.hint);
    session.say(inOneLine(error));
    if (!(await session.confirm(msg.askToSave))) throw cancelled();
  } finally {
    await client.close();
  }
}
