import type { Secrets } from '../../core/conventions/secrets';
import { typeFor } from '../../core/conventions/values';
import { attempt, CliError, catching, inOneLine, usageError } from '../../core/errors';
import type { Message, Text } from '../../core/language';
import { at, sentences } from '../../core/messages';
import type { Environment } from '../../core/surroundings';
import { entryOf } from '../../core/values/collections';
import { type Json, sameValue } from '../../core/values/json';
import { ngkvCommand } from '../../core/values/shell';
import { showPath } from '../../core/values/text';
import { didYouMean } from '../../core/values/typos';
import { msg as plan } from '../../plan/messages';
import type { SetIntent } from '../../plan/model';
import type { KeyScope } from '../../plan/scope';
import { type EnvTemplate, markFor, templateOf } from './env-template';
import type { ManifestFile } from './files';
import { msg } from './messages';
import { readNode } from './node-values';
import {
  DELETE_TAG,
  MAIN_SECTIONS,
  MANIFEST_VERSION,
  OWN_SECTION,
  readDeletedAgents,
  readPruneSection,
  SECTIONS,
} from './sections';
import { isBlank, lineOf, type YamlEntry, type YamlNode, type YamlScalar } from './yaml-nodes';

export interface ManifestKey extends SetIntent {
  /** Present when `!env` gives the value, or a part of it. */
  template?: EnvTemplate;
  /** `!file` gives the value, or a part of it. */
  usesFile?: boolean;
  /** It stands in the section `verbatim`. */
  verbatim?: boolean;
}

export interface ManifestNamespace {
  origin: Text;
  keys: Map<string, ManifestKey>;
  /** The keys that must be absent, each with the place that says so. */
  deletes: Map<string, Text>;
  /** Only the section `verbatim` names it. */
  verbatim: boolean;
}

/** A namespace from which the files only delete keys is never created. */
export function onlyDeletes({ keys, deletes }: ManifestNamespace): boolean {
  return keys.size === 0 && deletes.size > 0;
}

export interface Manifest {
  namespaces: Map<string, ManifestNamespace>;
  /** By namespace, the `prune` sections of the documents that name it. */
  pruneLimits: Map<string, KeyScope[]>;
  /** Agents that were deleted when a backup was made. Only the sandbox acts on them. */
  deletedAgents: string[];
  /** Every problem in the files, each with `file:line`. */
  problems: Message[];
  /** The keys whose `!env` is unset, each with its entry in `problems`. */
  unset: (Omit<ManifestKey, 'op' | 'value'> & { problem: Message })[];
  /** What `!env` stood for. */
  secrets: string[];
  /** The one file that was given is a saved plan, which only `apply` takes. It is a problem too. */
  savedPlan?: { name: Text; data: Json };
}

/** A shorter text is masked under its own key only: sought everywhere, `1` would mask too much. */
const SHORTEST_SOUGHT = 8;

/** Masks what `!env` stood for, wherever it turns up. */
export function hideVariables(texts: string[], secrets: Secrets): void {
  for (const text of texts) if (text.length >= SHORTEST_SOUGHT) secrets.hide(text);
}

/** What reading one file needs, and the manifest that it adds to. */
interface Reader {
  manifest: Manifest;
  file: ManifestFile;
  scope: KeyScope;
  /** Absent when only the names of the keys matter. */
  env?: Environment;
  /** Whether an overlay replaces this key, which then needs no variable and no file. */
  isReplaced(namespace: string, key: string): boolean;
}

function variable(env: Environment | undefined, name: string): string | CliError {
  if (!env) return `$${name}`;
  return (Object.hasOwn(env, name) && env[name]) || usageError(msg.unsetVariable({ name }));
}

function readDeletion(
  { manifest, file }: Reader,
  namespace: string,
  key: string,
  line: number,
): void {
  const origin = lineOf(file.name, line);
  if (key.includes('*'))
    manifest.problems.push(at(origin, at(showPath(namespace, key), plan.starInKey)));
  else manifest.namespaces.get(namespace)?.deletes.set(key, origin);
}

function isDeletion(node: YamlNode): boolean {
  return node.tag === DELETE_TAG && node.kind === 'scalar' && node.text === '';
}

function readKey(
  reader: Reader,
  namespace: string,
  { key, value: node, line }: YamlEntry,
  verbatim: boolean,
): void {
  const { manifest, file } = reader;
  const isReplaced = reader.isReplaced(namespace, key);
  const env = isReplaced ? undefined : reader.env;
  const origin = lineOf(file.name, line);
  let secret: true | undefined;
  let fromEmpty: 'file' | undefined;
  // Why a value could not be converted is not said of a secret, because the reason quotes it.
  let isQuotable = true;
  let isUnset = false;
  let usesFile: true | undefined;

  function resolve({ tag, text }: YamlScalar): string | undefined {
    const found =
      tag === '!file' ? file.included.get(text) : tag === '!env' ? variable(env, text) : undefined;
    if (found instanceof CliError) {
      if (isReplaced) return text;
      [isQuotable, isUnset] = [true, tag === '!env'];
      throw found;
    }
    if (tag === '!file') usesFile = true;
    if (tag === '!file' && found?.trim() === '') fromEmpty = 'file';
    if (tag === '!env' && found) {
      [secret, isQuotable] = [true, node.kind !== 'scalar'];
      if (env) manifest.secrets.push(found);
    }
    return found;
  }

  function template(): EnvTemplate | undefined {
    const marking = (scalar: YamlScalar): string | undefined =>
      scalar.tag === '!env' ? markFor(scalar.text) : resolve(scalar);
    const dialect = { json: file.json, resolve: marking };
    const marked = attempt(() => readNode(node, node.kind === 'list' ? type : undefined, dialect));
    return marked && templateOf(marked.value, verbatim);
  }

  function problem(message: Message): void {
    const problem = at(origin, at(showPath(namespace, key), message));
    manifest.problems.push(problem);
    if (isUnset)
      manifest.unset.push({ namespace, key, problem, origin, template: template(), usesFile });
  }
  const type = verbatim || (node.tag === '!env' && !env) ? undefined : typeFor(namespace, key);
  const reading = catching(
    () => readNode(node, type, { json: file.json, resolve }),
    (error) => problem(isQuotable ? inOneLine(error) : msg.invalidVariable),
  );
  const keys = manifest.namespaces.get(namespace)?.keys;
  if (!reading || !keys) return;
  const earlier = keys.get(key);
  if (earlier && !sameValue(earlier.value, reading.value))
    problem(msg.keyTwice({ origin: earlier.origin ?? '' }));
  else
    keys.set(key, {
      op: 'set',
      namespace,
      key,
      value: reading.value,
      deliberate: reading.deliberate || verbatim,
      secret: secret ?? earlier?.secret,
      origin,
      fromEmpty,
      template: secret ? template() : earlier?.template,
      usesFile,
      verbatim,
    });
}

/** A namespace's entry. Its origin is the first mention, or the first outside `verbatim`. */
export function namespaceIn(
  { namespaces }: Manifest,
  name: string,
  { origin, verbatim }: Pick<ManifestNamespace, 'origin' | 'verbatim'>,
): ManifestNamespace {
  const entry = entryOf(namespaces, name, () => ({
    origin,
    verbatim,
    keys: new Map(),
    deletes: new Map(),
  }));
  return entry.verbatim && !verbatim ? Object.assign(entry, { origin, verbatim }) : entry;
}

function readDocument(reader: Reader, root: YamlNode): void {
  const { manifest, file, scope } = reader;
  const problem = (line: number, message: Message): unknown =>
    manifest.problems.push(at(lineOf(file.name, line), message));
  function entriesOf(node: YamlNode, notMap: Message): YamlEntry[] {
    if (node.kind === 'map' && !node.tag) return node.entries;
    if (!isBlank(node) && node.tag !== '!!null') problem(node.line, notMap);
    return [];
  }

  const sections = entriesOf(root, msg.notMap({}));
  const has = (name: string): boolean => sections.some(({ key }) => key === name);
  if (root.kind === 'map' && !has('version'))
    problem(root.line, msg.needsVersion({ version: MANIFEST_VERSION }));
  if (root.kind === 'map' && !MAIN_SECTIONS.some(has)) problem(root.line, msg.needsNamespaces);
  function optional<T>(name: string, read: (node: YamlNode) => T): T | undefined {
    const entry = sections.find(({ key }) => key === name);
    return (
      entry &&
      catching(
        () => read(entry.value),
        (error) => problem(entry.line, inOneLine(error)),
      )
    );
  }
  const pruneLimit = optional('prune', readPruneSection);
  manifest.deletedAgents.push(...(optional('deleted_agents', readDeletedAgents) ?? []));

  function readNamespace(section: string, { key: namespace, value, line }: YamlEntry): void {
    if (pruneLimit) entryOf(manifest.pruneLimits, namespace, () => []).push(pruneLimit);
    const verbatim = section === 'verbatim';
    namespaceIn(manifest, namespace, { origin: lineOf(file.name, line), verbatim });
    if (section === 'delete') {
      for (const item of value.kind === 'list' && !value.tag ? value.items : [undefined]) {
        if (item?.kind !== 'scalar' || item.tag || isBlank(item))
          problem(item?.line ?? line, msg.deleteTakesLists);
        else if (scope.hasKey(namespace, item.text))
          readDeletion(reader, namespace, item.text, item.line);
      }
      return;
    }
    const notMap = isDeletion(value)
      ? msg.deletesNoNamespace({ command: ngkvCommand('ns delete', [namespace]) })
      : msg.namespaceNotMap({ namespace });
    for (const entry of entriesOf(value, notMap)) {
      if (!scope.hasKey(namespace, entry.key)) continue;
      if (isDeletion(entry.value)) readDeletion(reader, namespace, entry.key, entry.line);
      else readKey(reader, namespace, entry, verbatim);
    }
  }

  for (const { key: section, value, line } of sections) {
    if (!SECTIONS.includes(section) && !OWN_SECTION.test(section)) {
      const hint = didYouMean(section, SECTIONS) ?? msg.whereNamespacesGo;
      problem(line, sentences(msg.noSuchSection({ section }), hint));
    } else if (
      section === 'version' &&
      !(value.kind === 'scalar' && Number(value.text) === MANIFEST_VERSION)
    ) {
      problem(line, msg.otherVersion({ version: MANIFEST_VERSION }));
    } else if (section === 'namespaces' || section === 'verbatim' || section === 'delete') {
      for (const entry of entriesOf(value, msg.notMap({ section })))
        if (scope.hasNamespace(entry.key)) readNamespace(section, entry);
    }
  }
}

/** Files that are merged, so that no two of them may disagree about a key. */
export function readMerged(
  files: ManifestFile[],
  how: Pick<Reader, 'scope' | 'env' | 'isReplaced'>,
): Manifest {
  const manifest: Manifest = {
    namespaces: new Map(),
    pruneLimits: new Map(),
    deletedAgents: [],
    problems: [],
    unset: [],
    secrets: [],
  };
  for (const file of files) {
    if (file.savedPlan) manifest.problems.push(msg.isSavedPlan({ file: file.name }));
    if (file.savedPlan && files.length === 1)
      manifest.savedPlan = { name: file.name, data: file.savedPlan };
    if (file.problem) manifest.problems.push(file.problem);
    for (const root of file.documents) readDocument({ ...how, manifest, file }, root);
  }
  for (const { namespace, key, origin = '' } of [...keysOf(manifest), ...manifest.unset]) {
    const deleted = manifest.namespaces.get(namespace)?.deletes.get(key);
    if (deleted)
      manifest.problems.push(
        at(origin, at(showPath(namespace, key), msg.alsoDeleted({ origin: deleted }))),
      );
  }
  return manifest;
}

export function keysOf({ namespaces }: Manifest): ManifestKey[] {
  return [...namespaces.values()].flatMap(({ keys }) => [...keys.values()]);
}
