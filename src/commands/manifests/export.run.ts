import { isPrivate, PRIVATE_PREFIX } from '../../core/conventions/catalogue';
import { usageError } from '../../core/errors';
import { unique } from '../../core/values/collections';
import { byText, noteNaming, plural } from '../../core/values/text';
import { Document } from '../../core/view';
import { deletedAgents } from '../../features/manifests/agents';
import { type Holdings, pruneLimitOf, readHoldings } from '../../features/manifests/export';
import { type Format, formatManifest } from '../../features/manifests/format';
import { pathOf } from '../../plan/model';
import { scopeOf } from '../../plan/scope';
import type { Handler } from '../define';
import { fileOf, type Losses, leftOutNotes, saveExport } from '../save-export';
import { patternsFor } from '../scope';
import type * as commands from './export';

/** Every agent has the same few private keys, so those go by name alone. */
function omissionNotes({ leftOut }: Holdings): string[] {
  const isAgents = ({ namespace, key = '' }: Holdings['leftOut'][number]): boolean =>
    isPrivate(namespace, key);
  const names = leftOut.filter(isAgents).map(({ key = '' }) => key.slice(PRIVATE_PREFIX.length));
  const count = plural(names.length, 'private key');
  return [
    ...leftOutNotes(leftOut.filter((each) => !isAgents(each)).map(pathOf)),
    ...noteNaming(`Left out ${count} (--secrets includes them)`, unique(names).sort(byText)),
  ];
}

export const exportStore: Handler<typeof commands.exportStore> = async (session, input) => {
  const { ns: namespaces, output, format, only, exclude, secrets, state, yes } = input;
  const file = fileOf({ output });
  if (file && /\.(xlsx?|ods)$/i.test(file)) {
    throw usageError(
      'A manifest is no workbook.',
      'For a spreadsheet: ngkv agent export -o fleet.xlsx',
    );
  }
  const patterns = await patternsFor(session, { only, exclude });
  const scope = scopeOf(patterns);
  const snapshot = await session.snapshot();
  const [holdings, deleted] = await session.progress('Reading', () =>
    Promise.all([
      readHoldings(snapshot, { namespaces, patterns, secrets, state }),
      state ? deletedAgents(snapshot.client) : [],
    ]),
  );
  const { data } = holdings;
  const preamble = {
    prune: pruneLimitOf(patterns, session.secrets),
    deletedAgents: [...deleted].filter((uuid) => data.has(uuid)).sort(byText),
  };

  const text = (usual: Format): string => formatManifest(data, format ?? usual, preamble);
  const notes = omissionNotes(holdings);
  if (namespaces.length === 0 && !snapshot.listsAll)
    notes.unshift('This token sees only some namespaces; there may be others.');
  if (file) {
    const keys = [...data.values()].reduce((sum, { size }) => sum + size, 0);
    const coverage = { namespaces, hasKey: scope.hasKey, secrets };
    const losses: Losses = async () => {
      const { lostFromManifest } = await import('../../features/manifests/replacing');
      return lostFromManifest(file, session.surroundings, snapshot, coverage);
    };
    const content = (): string => text(/\.json$/i.test(file) ? 'json' : 'yaml');
    const saved = { file, content, counts: { keys, namespaces: data.size }, losses };
    return { ...(await saveExport(session, saved, { secrets, yes })), notes };
  }
  // What is secret has been left out whole. A mask within the text would be applied as if it were
  // the value.
  return {
    json() {
      if (format !== 'yaml') return new Document(text('json'));
      throw usageError('--json and --format yaml cannot both be met.', 'Leave one of them out.');
    },
    parts: () => [new Document(text('yaml'))],
    showsSecrets: true,
    notes,
  };
};
