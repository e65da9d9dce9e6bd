import { pathOf } from '../../changes/model';
import { ruleFor } from '../../conventions/catalogue';
import { MARKER } from '../../conventions/namespaces';
import { CliError, usageError } from '../../errors';
import { type Format, formatManifest } from '../../manifests/format';
import { isWithheld } from '../../manifests/prune';
import { deniedRead, NoSuchNamespace } from '../../nodeget/read-errors';
import type { Snapshot } from '../../nodeget/snapshot';
import { unique } from '../../values/collections';
import type { Json } from '../../values/json';
import { Document } from '../../view/model';
import type { Handler } from '../define';
import { fileOf, type Losses, leftOutNotes, saveExport } from '../deliver';
import { scopeFor } from '../scope';
import type * as commands from './export';

/** A part of the store must never take the place of a full backup. */
async function allNamespaces(snapshot: Snapshot, isNarrowed: boolean): Promise<string[]> {
  const reachable = await snapshot.reachable();
  if (reachable && (snapshot.listsAll || isNarrowed)) return reachable;
  throw new CliError(
    'denied',
    reachable
      ? 'This token sees only some namespaces, so it cannot export the whole store.'
      : 'This token may not list namespaces.',
    'Name those to export: ngkv export global',
  );
}

export const exportStore: Handler<typeof commands.exportStore> = async (session, input) => {
  const file = fileOf(input);
  if (file && /\.(xlsx?|ods)$/i.test(file)) {
    throw usageError(
      'A manifest is no workbook.',
      'For a spreadsheet: ngkv agent export -o fleet.xlsx',
    );
  }
  const scope = await scopeFor(session, input);
  const snapshot = await session.snapshot();
  const isNamed = input.ns.length > 0;
  const candidates = isNamed
    ? unique(input.ns)
    : await allNamespaces(snapshot, input.only !== undefined);
  const names = candidates.filter(scope.hasNamespace);
  const unread = await session.progress('Reading', () => scope.load(snapshot, names));

  const missing = names.find((name) => isNamed && snapshot.exists(name) === false);
  if (missing !== undefined) throw new NoSuchNamespace(missing);
  if (unread.length > 0)
    throw deniedRead('all that the export would hold; narrow it with --only', unread.slice(0, 20));

  const leftOut: string[] = [];
  const data = new Map<string, Map<string, Json>>();
  for (const namespace of names.filter((name) => snapshot.exists(name) !== false)) {
    if (!input.secrets && session.secrets.areIn(namespace)) {
      leftOut.push(namespace);
      continue;
    }
    const kept = new Map<string, Json>();
    for (const [key, value] of snapshot.exactEntries(namespace)) {
      if (key === MARKER || !scope.hasKey(namespace, key)) continue;
      if (!input.state && ruleFor(namespace, key)?.role === 'state') continue;
      if (input.secrets || !isWithheld(snapshot, namespace, key, value)) kept.set(key, value);
      else leftOut.push(pathOf({ namespace, key }));
    }
    if (kept.size > 0 || scope.hasKey(namespace, MARKER)) data.set(namespace, kept);
  }
  if (input.only && data.size === 0 && leftOut.length === 0) {
    throw new CliError(
      'not-found',
      'Nothing matches --only; nothing was exported.',
      'List the namespaces: ngkv ns list',
    );
  }

  const text = (usual: Format): string => formatManifest(data, input.format ?? usual);
  const notes = leftOutNotes(leftOut);
  if (!isNamed && !snapshot.listsAll)
    notes.unshift('This token sees only some namespaces; there may be others.');
  if (file) {
    const keys = [...data.values()].reduce((sum, { size }) => sum + size, 0);
    const { ns: namespaces, secrets, state, yes } = input;
    const coverage = { namespaces, hasKey: scope.hasKey, secrets, state };
    const losses: Losses = async () => {
      const { lostFromManifest } = await import('../../manifests/replacing');
      return lostFromManifest(file, session.surroundings, snapshot, coverage);
    };
    const content = text(/\.json$/i.test(file) ? 'json' : 'yaml');
    const saved = { file, content, counts: { keys, namespaces: data.size }, losses };
    return { ...(await saveExport(session, saved, { secrets, yes })), notes };
  }
  // What is secret has been left out whole. A mask within the text would be applied as if it were the value.
  return {
    json: () => new Document(text('json')),
    parts: () => [new Document(text('yaml'))],
    showsSecrets: true,
    notes,
  };
};
