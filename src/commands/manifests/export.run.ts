import { isPrivate, PRIVATE_PREFIX } from '../../core/conventions/catalogue';
import { usageError } from '../../core/errors';
import type { Message } from '../../core/language';
import { unique } from '../../core/values/collections';
import { byText } from '../../core/values/text';
import { Document } from '../../core/view';
import { deletedAgents } from '../../features/manifests/agents';
import {
  type ExportContent,
  pruneLimitOf,
  readExportContent,
} from '../../features/manifests/export';
import { type Format, formatManifest } from '../../features/manifests/format';
import { isWithheld } from '../../features/manifests/prune';
import { msg as plan } from '../../plan/messages';
import { pathOf } from '../../plan/model';
import { scopeOf } from '../../plan/scope';
import type { Handler } from '../define';
import { type Export, fileOf, leftOutNotes, saveExport } from '../save-export';
import { patternsFor } from '../scope';
import type * as commands from './export';
import { msg } from './messages';

/** Every agent has the same few private keys, so those go by name alone. */
function omissionNotes({ leftOut }: ExportContent): Message[] {
  const isAgents = ({ namespace, key = '' }: ExportContent['leftOut'][number]): boolean =>
    isPrivate(namespace, key);
  const names = leftOut.filter(isAgents).map(({ key = '' }) => key.slice(PRIVATE_PREFIX.length));
  const notes = leftOutNotes(leftOut.filter((each) => !isAgents(each)).map(pathOf));
  if (names.length > 0)
    notes.push(msg.leftOutPrivate({ count: names.length, names: unique(names).sort(byText) }));
  return notes;
}

export const exportStore: Handler<typeof commands.exportStore> = async (session, input) => {
  const { ns: namespaces, output, format, only, exclude, secrets, state, yes } = input;
  const file = fileOf({ output });
  if (file && /\.(xlsx?|ods)$/i.test(file)) {
    throw usageError(msg.notWorkbook, msg.forSpreadsheet);
  }
  const patterns = await patternsFor(session, { only, exclude });
  const scope = scopeOf(patterns);
  const snapshot = await session.snapshot();
  const [exported, deleted] = await session.progress(plan.reading, () =>
    Promise.all([
      readExportContent(snapshot, { namespaces, patterns, secrets, state }),
      state ? deletedAgents(snapshot.client) : [],
    ]),
  );
  const { data } = exported;
  const preamble = {
    prune: pruneLimitOf(patterns, session.secrets),
    deletedAgents: [...deleted].filter((uuid) => data.has(uuid)).sort(byText),
  };

  const text = (usual: Format): string => formatManifest(data, format ?? usual, preamble);
  const notes = omissionNotes(exported);
  if (namespaces.length === 0 && !snapshot.listsAll) notes.unshift(msg.seesOnlySome);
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
      throw usageError(msg.twoFormats, msg.leaveOneOut);
    },
    parts: () => [new Document(text('yaml'))],
    showsSecrets: true,
    notes,
  };
};
