import { readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CliError, inOneLine, reasonOf, usageError } from '../../core/errors';
import type { Message, Text } from '../../core/language';
import { at, common } from '../../core/messages';
import type { Json } from '../../core/values/json';
import { byText } from '../../core/values/text';
import { type InputOptions, inputName, readText, readValueFile } from '../../state/local/input';
import { claimedPlan } from '../saved-plans/format';
import { Budget, MAX_MANIFEST_BYTES } from './budget';
import { msg } from './messages';
import { lineOf, taggedIn, type YamlNode } from './yaml-nodes';
import { parseYaml } from './yaml-tree';

export type Source = Omit<InputOptions, 'limit'>;

export interface ManifestFile {
  name: Text;
  /** The absolute path, which tells whether two names mean one file. */
  path: string;
  /** Told by the text, since standard input has no name and a name may mislead. */
  json: boolean;
  documents: YamlNode[];
  /** The text of each `!file`, or why it could not be read. */
  included: Map<string, string | CliError>;
  /** The file is no manifest, but what `ngkv plan` saved. */
  savedPlan?: Json;
  /** Why the file as a whole is unusable. */
  problem?: Message;
}

function orError<T>(work: Promise<T>): Promise<T | CliError> {
  return work.catch((error) => {
    if (error instanceof CliError) return error;
    throw error;
  });
}

function isFolder(path: string): boolean {
  try {
    return path !== '-' && statSync(path).isDirectory();
  } catch {
    // Reading it as a file says what is wrong.
    return false;
  }
}

/**
 * The YAML and JSON files in a folder and below it, links included, less hidden ones and schemas.
 */
function manifestsIn(folder: string, visited = new Set<string>()): string[] {
  let names: string[];
  try {
    if (visited.has(realpathSync(folder))) return [];
    visited.add(realpathSync(folder));
    names = readdirSync(folder).filter((name) => !/^\.|\.schema\.json$/.test(name));
  } catch (error) {
    throw usageError(common.cannotRead({ name: folder, reason: reasonOf(error) }));
  }
  const paths = names.sort(byText).map((name) => join(folder, name));
  return paths.flatMap((path) =>
    isFolder(path) ? manifestsIn(path, visited) : /\.(ya?ml|json)$/i.test(path) ? path : [],
  );
}

type Loaded = Omit<ManifestFile, 'path'>;

class Loader {
  /** The paths of the files that `!file` takes in. */
  readonly includes = new Set<string>();
  private readonly budget: Budget;

  constructor(private readonly source: Source) {
    this.budget = new Budget(source.surroundings.prepareHeap);
  }

  /** Reads what `!file` names. Each use counts against the limits, as each is a value to send. */
  private async include(path: string, documents: YamlNode[]): Promise<ManifestFile['included']> {
    const included: ManifestFile['included'] = new Map();
    let [characters, repeated] = [0, 0];
    for (const { tag, text, line } of documents.flatMap(taggedIn)) {
      const isNew = tag === '!file' && !included.has(text);
      if (isNew) {
        const target = resolve(dirname(path), text);
        this.includes.add(target);
        included.set(text, await orError(readValueFile(target, this.source)));
      }
      const found = tag === '!env' ? this.source.surroundings.env[text] : included.get(text);
      if (typeof found !== 'string') continue;
      characters += found.length;
      if (characters > MAX_MANIFEST_BYTES)
        throw usageError(at(lineOf(inputName(path), line), msg.includesTooMuch));
      if (isNew) this.budget.spend(inputName(path), found.length);
      else repeated += found.length;
    }
    this.budget.spend(inputName(path), repeated);
    return included;
  }

  /** A file of comments has no documents, which only one file among others may lack. */
  async load(path: string, isAlone: boolean): Promise<Loaded> {
    const name = inputName(path);
    const text = await readText(path, { ...this.source, limit: MAX_MANIFEST_BYTES });
    const savedPlan = claimedPlan(text);
    if (savedPlan) return { name, json: true, documents: [], included: new Map(), savedPlan };
    const { documents, hasTags } = parseYaml(text, name, this.budget);
    // One with no comment either is more likely what a failed command left behind.
    if (documents.length === 0 && (isAlone || !text.includes('#')))
      throw usageError(at(lineOf(name, 1), msg.emptyFile));
    const included = await this.include(path, hasTags ? documents : []);
    return { name, json: /^\s*\{\s*"/.test(text), documents, included };
  }
}

function unusable(name: Text, error: CliError): Loaded {
  return { name, json: false, documents: [], included: new Map(), problem: inOneLine(error) };
}

/** Parses files, folders and `-`. In a folder, a saved plan or a file that `!file` takes in is no manifest. */
export async function loadManifestFiles(paths: string[], source: Source): Promise<ManifestFile[]> {
  const loader = new Loader(source);
  const files = new Map<string, Loaded>();
  for (const given of paths) {
    const found = isFolder(given) ? manifestsIn(given) : [given];
    if (found.length === 0) throw usageError(msg.noFiles({ folder: given }));
    for (const path of found.filter((each) => !files.has(each))) {
      const file = await orError(
        loader.load(path, path === '-' || paths.every((each) => each === path)),
      );
      files.set(path, file instanceof CliError ? unusable(inputName(path), file) : file);
    }
  }
  const manifests = [...files].flatMap(([path, file]) =>
    paths.includes(path) || !(file.savedPlan || loader.includes.has(resolve(path)))
      ? { ...file, path: resolve(path) }
      : [],
  );
  if (manifests.every((each) => each.documents.length === 0 && !each.problem && !each.savedPlan))
    throw usageError(msg.onlyComments({ paths }));
  return manifests;
}
