import { LIMIT_PREFIX, METADATA_PREFIX, SNAPSHOT_INTERVAL } from '../../core/conventions/catalogue';
import { GLOBAL, isMiscasedUuid, kindOf } from '../../core/conventions/namespaces';
import { CliError } from '../../core/errors';
import type { Message } from '../../core/language';
import { unique } from '../../core/values/collections';
import { byText } from '../../core/values/text';
import type { TokenInfo } from '../../server/permissions';
import { deniedRead } from '../../server/read-errors';
import { allTokens } from '../../server/server-facts';
import type { Snapshot } from '../../server/snapshot';
import { type Agent, KnownAgent } from '../fleet/agent';
import { isGone, loadReports, loadRoster, type Roster } from '../fleet/roster';
import { ownerOf } from '../tokens/agent-tokens';
import { readThemeFiles } from '../tokens/themes';
import { msg } from './messages';
import { surveyThemes, type ThemeToken } from './theme-survey';

/** What `doctor` has read of a server. */
export interface Survey {
  snapshot: Snapshot;
  roster: Roster;
  /** The agents that are not gone. */
  agents: Agent[];
  /** Agents' own tokens, which only the super token sees. */
  ownTokens: { owner: string; token: TokenInfo }[];
  /** This server's tokens that themes hold. */
  themeTokens: ThemeToken[];
  /** The namespaces whose keys were read. */
  namespaces: string[];
  /** The namespaces whose name is the problem. Their keys are checked once they are renamed. */
  misnamed: string[];
  /** What could not be checked. */
  notes: Message[];
}

/** Other programs' namespaces can hold megabytes of files, so only NodeGet's own keys are read. */
const STRAY_PREFIXES = [METADATA_PREFIX, LIMIT_PREFIX, SNAPSHOT_INTERVAL.key];

function isForeign(namespace: string): boolean {
  return kindOf(namespace) === 'other' && !isMiscasedUuid(namespace);
}

/** Only the super token sees any. */
async function readTokens({ client }: Snapshot): Promise<TokenInfo[]> {
  const { grants } = await client.identity();
  return grants ? [] : ((await allTokens(client)) ?? []);
}

/** Reads all that the checks need, in two round trips, and a third where themes hold tokens. */
export async function survey(snapshot: Snapshot): Promise<Survey> {
  const themeFiles = readThemeFiles(snapshot.client);
  // It is awaited later, and meanwhile another read will report the same failure.
  themeFiles.catch(() => {});
  const roster = await loadRoster(snapshot);
  const reachable = await snapshot.reachable();
  if (!roster.isListed && !reachable) {
    throw new CliError('denied', msg.cannotList, msg.allowListing);
  }
  const all = unique([GLOBAL, ...(reachable ?? []), ...roster.states.keys()]).sort(byText);
  const isMisnamed = (name: string): boolean =>
    name.includes('*') || snapshot.client.secrets.areIn(name);
  const namespaces = all.filter((name) => name !== '' && !isMisnamed(name));
  const wants = namespaces.flatMap((namespace) =>
    (isForeign(namespace) ? STRAY_PREFIXES : ['']).map((prefix) => ({ namespace, prefix })),
  );
  const agents = [...roster.states]
    .flatMap(([uuid, state]) => (isGone(state) ? [] : new KnownAgent(snapshot, uuid, state)))
    .sort((a, b) => byText(a.uuid, b.uuid));
  const [tokens] = await Promise.all([
    readTokens(snapshot),
    snapshot.loadWhatCanBe(wants),
    loadReports(snapshot, ['system', 'seen'], agents),
    ...namespaces
      .filter(isForeign)
      .flatMap((name) => [snapshot.keysOf(name), snapshot.findUndecodable(name)]),
  ]);
  // A namespace with a value that cannot be decoded still lacks that key's name.
  const unnamed = namespaces.filter(
    (name) => snapshot.wasReadUnder(name, '') && !snapshot.allKeys(name),
  );
  await Promise.all(unnamed.map((name) => snapshot.keysOf(name)));
  if (!wants.some(({ namespace, prefix }) => snapshot.mayReadUnder(namespace, prefix)))
    throw deniedRead(msg.cannotRead);

  const { info } = await snapshot.client.identity();
  const ownTokens = tokens.flatMap((token) => {
    const owner = ownerOf(token, info.token_key);
    return owner ? { owner, token } : [];
  });
  const themes = await surveyThemes(snapshot, await themeFiles, tokens);
  const notes = [...themes.notes];
  if (!snapshot.listsAll) notes.push(msg.someNamespaces);
  const unread = wants.filter(({ namespace, prefix }) => !snapshot.wasReadUnder(namespace, prefix));
  if (unread.length > 0) {
    notes.push(msg.partlyRead({ count: unique(unread.map(({ namespace }) => namespace)).length }));
  }
  return {
    snapshot,
    roster,
    agents,
    ownTokens,
    themeTokens: themes.tokens,
    namespaces,
    misnamed: all.filter(isMisnamed),
    notes,
  };
}
