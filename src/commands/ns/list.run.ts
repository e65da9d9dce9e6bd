import { FIELD } from '../../core/conventions/catalogue';
import { isUuid, kindOf, type NamespaceKind } from '../../core/conventions/namespaces';
import { byText, showName } from '../../core/values/text';
import { type ListColumn, list as listOf, type Part, table } from '../../core/view';
import { loadReports, loadRoster } from '../../features/fleet/roster';
import { agentName } from '../../plan/names';
import { msg as serverMsg } from '../../server/messages';
import { deniedRead } from '../../server/read-errors';
import { allTokens } from '../../server/server-facts';
import type { Snapshot } from '../../server/snapshot';
import type { Handler } from '../define';
import { msg } from './messages';
import type * as commands from './ns';

interface Listed {
  name: string;
  kind: NamespaceKind;
}

const COLUMNS: ListColumn<Listed>[] = [
  { title: msg.name, least: 36, cell: ({ name }) => ({ text: showName(name), piped: name }) },
  { title: msg.kind, cell: ({ kind }) => msg.ofKind({ kind }) },
];

async function loadNames(snapshot: Snapshot, uuids: string[]): Promise<void> {
  const [{ states }] = await Promise.all([
    loadRoster(snapshot),
    snapshot.loadUnder(FIELD.name.key, uuids),
  ]);
  const nameless = uuids.filter((uuid) => !agentName(snapshot, uuid));
  await loadReports(
    snapshot,
    ['system'],
    nameless.map((uuid) => ({ uuid, state: states.get(uuid) ?? 'unknown' })),
  );
}

export const list: Handler<typeof commands.list> = async (session) => {
  const snapshot = await session.snapshot();
  const [names, tokens] = await Promise.all([snapshot.namespaces(), allTokens(snapshot.client)]);
  if (!names) throw deniedRead(serverMsg.mayNotList);
  const tokenKeys = tokens && new Set(tokens.map(({ token_key }) => token_key));
  const namespaces = names.toSorted(byText).map((name): Listed => {
    const kind = kindOf(name);
    return { name, kind: kind === 'token' && tokenKeys?.has(name) === false ? 'other' : kind };
  });
  const plain = listOf(COLUMNS, namespaces, msg.none);
  const uuids = names.filter(isUuid);
  if (uuids.length === 0) return plain;

  // Only a terminal gets agents' names, so only a terminal waits for them.
  async function withNames(): Promise<Part[]> {
    await loadNames(snapshot, uuids).catch(() => {});
    const agent = {
      title: msg.agent,
      least: 12,
      cell({ name }: Listed): string {
        const known = agentName(snapshot, name);
        return known ? showName(known) : '';
      },
    };
    return [table([...COLUMNS, agent], namespaces)];
  }
  return { ...plain, parts: withNames, piped: plain.parts };
};
