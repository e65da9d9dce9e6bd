import { isPrivate, PRIVATE_PREFIX } from '../../core/conventions/catalogue';
import { usageError } from '../../core/errors';
import { unique } from '../../core/values/collections';
import { byText, noteNaming, plural } from '../../core/values/text';
import { Document } from '../../core/view';
import { deletedAgents } from '../../features/manifests/agents';
import { type Holdings, pruneLimitOf, readHoldings } from '../../features/manifests/export';
import { type Format, formatManifest } from '../../features/manifests/format';
import { isWithheld } from '../../features/manifests/prune';
import { pathOf } from '../../plan/model';
import { scopeOf } from '../../plan/scope';
import type { Handler } from '../define';
import { type Export, fileOf, leftOutNotes, saveExport } from '../save-export';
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
    const isTaken = (namespace: string, key: string): boolean =>
      (namespaces.length === 0 || namespaces.includes(namespace)) && scope.hasKey(namespace, key);
    const saved: Export = {
      file,
      content: () => text(/\.json$/i.test(file) ? 'json' : 'yaml'),
      counts: { keys, namespaces: data.size },
      holds: data,
      selection: [namespaces, only, exclude, state],
      whole: namespaces.length === 0 && !only ? scope : undefined,
      withholds: (namespace, key, value) =>
        !(secrets && isTaken(namespace, key)) &&
        (isWithheld(snapshot, namespace, key, value) || session.secrets.areIn(namespace)),
      async readOld() {
        const { readExportedManifest } = await import('../../features/manifests/exported');
        return readExportedManifest(file, session.surroundings);
      },
    };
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
