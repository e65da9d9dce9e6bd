import { isUuid } from '../../core/conventions/namespaces';
import { attempt, CliError, invalidInput } from '../../core/errors';
import type { Message, Text } from '../../core/language';
import { at, common, sentences } from '../../core/messages';
import type { Client } from '../../server/client';
import { parseEndpoint, sameServer } from '../../server/endpoint';
import type { ManifestFile } from './files';
import { msg } from './messages';
import { lineOf, type YamlNode } from './yaml-nodes';

/** A `server:` line. It has no `url` if it gives no address. */
interface ServerLine {
  origin: Text;
  url?: string;
}

/** A UUID would pass for a host's name, but the copies of a server share theirs. */
function addressIn(node: YamlNode): string | undefined {
  if (node.kind !== 'scalar' || node.tag || isUuid(node.text.toLowerCase())) return undefined;
  return attempt(() => parseEndpoint(node.text).url);
}

function serverLines(files: ManifestFile[]): ServerLine[] {
  return files.flatMap(({ name, documents }) =>
    documents
      .flatMap((root) => (root.kind === 'map' ? root.entries : []))
      .filter(({ key }) => key === 'server')
      .map(({ line, value }) => ({ origin: lineOf(name, line), url: addressIn(value) })),
  );
}

/** An overlay cannot lift another file's `server:` line, so all the lines must agree. */
export function serverProblems(files: ManifestFile[]): Message[] {
  const lines = serverLines(files);
  const first = lines.find(({ url }) => url);
  return lines.flatMap(({ origin, url }) => {
    if (!url) return at(origin, msg.notAnAddress);
    if (!first?.url || sameServer(first.url, url)) return [];
    return at(origin, msg.twoServers({ origin: first.origin }));
  });
}

/** Throws unless the files may go to this run's server. It sends no request. */
export async function assertForServer(
  files: ManifestFile[],
  connect: () => Promise<Client>,
): Promise<void> {
  const lines = serverLines(files);
  if (lines.length === 0) return;
  if (lines.some(({ url }) => !url)) throw invalidInput(serverProblems(files));
  const { url: server, connection } = await connect();
  if (connection.inSandbox) return;
  for (const { origin, url: named = '' } of lines) {
    if (sameServer(named, server)) continue;
    const why = at(origin, msg.otherServer({ named, server }));
    throw new CliError('refused', sentences(why, common.nothingChanged), msg.chooseServer);
  }
}
