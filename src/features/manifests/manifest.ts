import type { Secrets } from '../../core/conventions/secrets';
import { typeFor } from '../../core/conventions/values';
import { attempt, CliError, catching, inOneLine, usageError } from '../../core/errors';
import type { Message, Text } from '../../core/language';
import { at, common, sentences } from '../../core/messages';
import type { Environment } from '../../core/surroundings';
import { entryOf } from '../../core/values/collections';
import { type Json, sameValue } from '../../core/values/json';
import { closest, showPath } from '../../core/values/text';
import type { SetIntent } from '../../plan/model';
import type { KeyScope } from '../../plan/scope';
import { type EnvTemplate, markFor, templateOf } from './env-template';
import { loadManifestFiles, type ManifestFile, type Source } from './files';
import { msg } from './messages';
import { readNode } from './node-values';
import {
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
}

export interface Manifest {
  namespaces: Map<string, { origin: Text; keys: Map<string, ManifestKey> }>;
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
}

function variable(env: Environment | undefined, name: string): string | CliError {
  if (!env) return `$${name}`;
  return (Object.hasOwn(env, name) && env[name]) || usageError(msg.unsetVariable({ name }));
}

function readKey(
  { manifest, file, env }: Reader,
  namespace: string,
  { key, value: node, line }: YamlEntry,
  verbatim: boolean,
): void {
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
      [isQuotable, isUnset] = [true, tag === '!env'];
      throw found;
    }
    if (tag === '!file') usesFile = true;
    if (tag === '!file' && found?.trim() === '') fromEmpty = 'file';
    if (tag === '!env' && found) {
      [secret, isQuotable] = [true, node.kind !== 'scalar'];
      manifest.secrets.push(found);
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
    });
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
  if (root.kind === 'map' && !has('namespaces') && !has('verbatim'))
    problem(root.line, msg.needsNamespaces);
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

  for (const { key: section, value, line } of sections) {
    if (!SECTIONS.includes(section) && !OWN_SECTION.test(section)) {
      const guess = closest(section, SECTIONS);
      const hint = guess ? common.didYouMean({ guess }) : msg.whereNamespacesGo;
      problem(line, sentences(msg.noSuchSection({ section }), hint));
    } else if (
      section === 'version' &&
      !(value.kind === 'scalar' && Number(value.text) === MANIFEST_VERSION)
    ) {
      problem(line, msg.otherVersion({ version: MANIFEST_VERSION }));
    } else if (section === 'namespaces' || section === 'verbatim') {
      for (const { key: namespace, value: keys, line } of entriesOf(
        value,
        msg.notMap({ section }),
      )) {
        if (!scope.hasNamespace(namespace)) continue;
        if (pruneLimit) entryOf(manifest.pruneLimits, namespace, () => []).push(pruneLimit);
        entryOf(manifest.namespaces, namespace, () => ({
          origin: lineOf(file.name, line),
          keys: new Map(),
        }));
        for (const entry of entriesOf(keys, msg.namespaceNotMap({ namespace }))) {
          if (scope.hasKey(namespace, entry.key))
            readKey(reader, namespace, entry, section === 'verbatim');
        }
      }
    }
  }
}

/**
 * What a set of manifests asks for, and everything that is wrong with them. Values are not yet
 * validated. With `withoutEnv`, no variable is read, and `!env NAME` gives the text `$NAME`.
 */
export async function readManifests(
  paths: string[],
  scope: KeyScope,
  source: Source & { withoutEnv?: boolean },
): Promise<Manifest> {
  const env = source.withoutEnv ? undefined : source.surroundings.env;
  const manifest: Manifest = {
    namespaces: new Map(),
    pruneLimits: new Map(),
    deletedAgents: [],
    problems: [],
    unset: [],
    secrets: [],
  };
  const files = await loadManifestFiles(paths, source);
  for (const file of files) {
    if (file.savedPlan) manifest.problems.push(msg.isSavedPlan({ file: file.name }));
    if (file.savedPlan && files.length === 1)
      manifest.savedPlan = { name: file.name, data: file.savedPlan };
    if (file.problem) manifest.problems.push(file.problem);
    for (const root of file.documents) readDocument({ manifest, file, scope, env }, root);
  }
  return manifest;
}
