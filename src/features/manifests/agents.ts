import { FIELD } from '../../core/conventions/catalogue';
import { isUuid } from '../../core/conventions/namespaces';
import { CliError } from '../../core/errors';
import type { Message } from '../../core/language';
import { at, sentences } from '../../core/messages';
import { ngkvCommand } from '../../core/values/shell';
import { shorten, showName } from '../../core/values/text';
import type { Client } from '../../server/client';
import type { Snapshot } from '../../server/snapshot';
import { type Manifest, onlyDeletes } from './manifest';
import { msg } from './messages';

/** The agents that the server has marked as deleted, as far as this token may know. */
export async function deletedAgents(client: Client): Promise<Set<string>> {
  const all = (await client.may('agent-uuid_list_all_with_agent_mode')) ?? [];
  return new Set(all.flatMap(({ uuid, soft_delete }) => (soft_delete ? uuid : [])));
}

/** The server's deleted agents. It is not asked when the files name no agent. */
export async function deletedAmong({ namespaces }: Manifest, client: Client): Promise<Set<string>> {
  return [...namespaces.keys()].some(isUuid) ? deletedAgents(client) : new Set();
}

/** The namespaces that the files would create, since the snapshot has found them missing. */
export function missingFrom(snapshot: Snapshot, { namespaces }: Manifest): string[] {
  return [...namespaces].flatMap(([name, entry]) =>
    snapshot.exists(name) === false && !onlyDeletes(entry) ? name : [],
  );
}

/** The retired agents whose namespaces these files would bring back, a line for each. */
export function retiredIn(manifest: Manifest, snapshot: Snapshot, deleted: Set<string>): Message[] {
  return missingFrom(snapshot, manifest)
    .filter((uuid) => deleted.has(uuid))
    .map((uuid) => {
      const { origin = '', keys } = manifest.namespaces.get(uuid) ?? {};
      const { value: name, secret } = keys?.get(FIELD.name.key) ?? {};
      const isShown = typeof name === 'string' && name !== '' && !secret;
      return at(origin, isShown ? `${uuid} (${showName(shorten(name, 60))})` : uuid);
    });
}

/**
 * Such files were written before an agent was retired, so what they say of its successor is out of
 * date too, and no part of them is applied.
 */
export function assertNoneRetired(lines: Message[], otherWay?: Message): void {
  if (lines.length === 0) return;
  throw new CliError(
    'refused',
    msg.namesRetired({ count: lines.length }),
    sentences(msg.updateFiles, otherWay),
    lines,
  );
}

/** Names change and pass to other machines, so `@NAME` means no agent in a file that is kept. */
export function isAtName(namespace: string): boolean {
  return /^@./.test(namespace);
}

export function atNameProblems({ namespaces }: Manifest, snapshot: Snapshot): Message[] {
  return [...namespaces]
    .filter(([name]) => isAtName(name) && snapshot.exists(name) === false)
    .map(([name, { origin }]) => {
      const command = ngkvCommand('agent get', [name.slice(1)]);
      return at(origin, at(showName(name), msg.atName({ command })));
    });
}
