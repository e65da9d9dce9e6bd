import { resolveConnection } from '../local/connection';
import { Client } from '../nodeget/client';
import { secretOf } from '../nodeget/endpoint';
import type { Output } from '../terminal/output';
import type { GlobalOptions } from './context';

export async function connect(options: GlobalOptions, out: Output): Promise<Client> {
  const connection = await resolveConnection(options, (text) => out.warn(text));
  out.hide(secretOf(connection.token));
  return new Client(connection, options.verbose ? (line) => out.note(line) : undefined);
}
