import { MASK } from '../../core/conventions/secret-signs';
import { NoSecrets } from '../../core/conventions/secrets';
import { CliError, problemOf } from '../../core/errors';
import { unique } from '../../core/values/collections';
import { byText, plural, showName, someOf } from '../../core/values/text';
import { type ListColumn, list } from '../../core/view';
import { type Match, search } from '../../features/keys/search';
import { agentName } from '../../plan/names';
import { deniedRead, NoSuchNamespace } from '../../server/read-errors';
import type { Snapshot } from '../../server/snapshot';
import type { Handler } from '../define';
import type * as commands from './find';

function columnsFor(snapshot: Snapshot): ListColumn<Match>[] {
  return [
    {
      title: 'namespace',
      least: 16,
      cell({ namespace }) {
        const name = agentName(snapshot, namespace);
        return { text: showName(name ? `@${name}` : namespace), piped: namespace };
      },
    },
    { title: 'key', least: 24, cell: ({ key }) => ({ text: showName(key), piped: key }) },
    { title: 'path', least: 12, dispensable: 1, cell: ({ path }) => path ?? '' },
    { title: 'value', least: 24, cell: ({ excerpt }) => excerpt ?? { text: MASK, colour: 'dim' } },
  ];
}

/** What could not be searched, so that finding nothing is not taken for proof. */
function gapsIn(snapshot: Snapshot, namespaces: string[]): string[] {
  const partly = namespaces.filter((name) => !snapshot.wasReadUnder(name, ''));
  return [
    ...(partly.length > 0 ? [`This token may not read all of ${someOf(partly)}.`] : []),
    ...namespaces.flatMap(
      (name) => problemOf(() => snapshot.assertDecodable(name, () => true)) ?? [],
    ),
  ];
}

export const find: Handler<typeof commands.find> = async (session, input) => {
  const snapshot = await session.unlockedSnapshot();
  const isNamed = input.ns.length > 0;
  const namespaces = (isNamed ? unique(input.ns) : await snapshot.reachable())?.sort(byText);
  if (!namespaces) {
    const hint = 'Name those to search: ngkv key find TEXT global';
    throw new CliError('denied', 'This token may not list namespaces.', hint);
  }
  await session.progress('Reading', () =>
    snapshot.loadWhatCanBe(namespaces.map((namespace) => ({ namespace, prefix: '' }))),
  );
  for (const name of input.ns) {
    if (snapshot.exists(name) === false) throw new NoSuchNamespace(name);
    if (!snapshot.mayReadUnder(name, '')) throw deniedRead(showName(name));
  }

  const secrets = input.secrets ? new NoSecrets() : session.secrets;
  const { matches, passedOver } = search(snapshot, namespaces, input.text, secrets);
  const notes = gapsIn(snapshot, namespaces);
  if (!isNamed && !snapshot.listsAll)
    notes.push('This token sees only some namespaces; the others were not searched.');
  if (passedOver > 0)
    notes.push(`Did not search ${plural(passedOver, 'secret value')}; --secrets does.`);
  const view = list(columnsFor(snapshot), matches, 'Nothing matches.');
  return { ...view, notes, showsSecrets: input.secrets };
};
