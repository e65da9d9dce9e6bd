import { MASK } from '../../core/conventions/secret-signs';
import { NoSecrets } from '../../core/conventions/secrets';
import { CliError, problemOf } from '../../core/errors';
import type { Message } from '../../core/language';
import { unique } from '../../core/values/collections';
import { byText, showName } from '../../core/values/text';
import { type ListColumn, list } from '../../core/view';
import { type Match, search } from '../../features/keys/search';
import { msg as plan } from '../../plan/messages';
import { agentName } from '../../plan/names';
import { msg as serverMsg } from '../../server/messages';
import { deniedRead, NoSuchNamespace } from '../../server/read-errors';
import type { Snapshot } from '../../server/snapshot';
import type { Handler } from '../define';
import type * as commands from './find';
import { msg } from './messages';

function columnsFor(snapshot: Snapshot): ListColumn<Match>[] {
  return [
    {
      title: msg.namespace,
      least: 16,
      cell({ namespace }) {
        const name = agentName(snapshot, namespace);
        return { text: showName(name ? `@${name}` : namespace), piped: namespace };
      },
    },
    { title: msg.key, least: 24, cell: ({ key }) => ({ text: showName(key), piped: key }) },
    { title: msg.path, least: 12, dispensable: 1, cell: ({ path }) => path ?? '' },
    {
      title: msg.value,
      least: 24,
      cell: ({ excerpt }) => excerpt ?? { text: MASK, colour: 'dim' },
    },
  ];
}

/** What could not be searched, so that finding nothing is not taken for proof. */
function gapsIn(snapshot: Snapshot, namespaces: string[]): Message[] {
  const partly = namespaces.filter((name) => !snapshot.wasReadUnder(name, ''));
  return [
    ...(partly.length > 0 ? [msg.partlySearched({ namespaces: partly })] : []),
    ...namespaces.flatMap(
      (name) => problemOf(() => snapshot.assertDecodable(name, () => true)) ?? [],
    ),
  ];
}

export const find: Handler<typeof commands.find> = async (session, input) => {
  const snapshot = await session.unlockedSnapshot();
  const isNamed = input.ns.length > 0;
  const namespaces = (isNamed ? unique(input.ns) : await snapshot.reachable())?.sort(byText);
  if (!namespaces) throw new CliError('denied', serverMsg.mayNotList, msg.nameNamespaces);
  await session.progress(plan.reading, () =>
    snapshot.loadWhatCanBe(namespaces.map((namespace) => ({ namespace, prefix: '' }))),
  );
  for (const name of input.ns) {
    if (snapshot.exists(name) === false) throw new NoSuchNamespace(name);
    if (!snapshot.mayReadUnder(name, ''))
      throw deniedRead(serverMsg.mayNotRead({ path: showName(name) }));
  }

  const secrets = input.secrets ? new NoSecrets() : session.secrets;
  const { matches, skipped } = search(snapshot, namespaces, input.text, secrets);
  const notes = gapsIn(snapshot, namespaces);
  if (!isNamed && !snapshot.listsAll) notes.push(msg.seesOnlySome);
  if (skipped > 0) notes.push(msg.skippedSecrets({ count: skipped }));
  const view = list(columnsFor(snapshot), matches, msg.noMatches);
  return { ...view, notes, showsSecrets: input.secrets };
};
