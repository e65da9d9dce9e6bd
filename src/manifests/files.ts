import { readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CliError, inOneLine, reasonOf, usageError } from '../errors';
import { type InputOptions, inputName, readText, readValueFile } from '../local/input';
import { unique } from '../values/collections';
import { byText } from '../values/text';
import { parseYaml, type YamlNode } from './yaml-tree';

const MAX_MANIFEST_BYTES = 256 * 2 ** 20;

export type Source = Omit<InputOptions, 'limit'>;

export interface ManifestFile {
  name: string;
  /** Told by the text, since standard input has no name and a name may mislead. */
  json: boolean;
  documents: YamlNode[];
  /** The text of each `!file`, or why it could not be read. */
  included: Map<string, string | CliError>;
  /** Why the file as a whole is unusable. */
  problem?: string;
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

/** The YAML and JSON files in a folder and below it, links included, less hidden ones and schemas. */
function manifestsIn(folder: string, visited = new Set<string>()): string[] {
  let names: string[];
  try {
    if (visited.has(realpathSync(folder))) return [];
    visited.add(realpathSync(folder));
    names = readdirSync(folder).filter((name) => !/^\.|\.schema\.json$/.test(name));
  } catch (error) {
    throw usageError(`Cannot read ${folder}: ${reasonOf(error)}.`);
  }
  const paths = names.sort(byText).map((name) => join(folder, name));
  return paths.flatMap((path) =>
    isFolder(path) ? manifestsIn(path, visited) : /\.(ya?ml|json)$/i.test(path) ? path : [],
  );
}

async function load(path: string, source: Source, includes: Set<string>): Promise<ManifestFile> {
  const name = inputName(path);
  const text = await readText(path, { ...source, limit: MAX_MANIFEST_BYTES });
  const { documents, tagged } = parseYaml(text, name);
  if (documents.length === 0) throw usageError(`${name}:1: The file is empty.`);
  const included: ManifestFile['included'] = new Map();
  for (const relative of unique(
    tagged.filter(({ tag }) => tag === '!file').map((scalar) => scalar.text),
  )) {
    const target = resolve(dirname(path), relative);
    includes.add(target);
    included.set(relative, await orError(readValueFile(target, source)));
  }
  return { name, json: /^\s*\{\s*"/.test(text), documents, included };
}

/** Parses files, folders and `-`. In a folder, a file that some manifest takes in with `!file` is no manifest itself. */
export async function loadManifestFiles(paths: string[], source: Source): Promise<ManifestFile[]> {
  const includes = new Set<string>();
  const files = new Map<string, ManifestFile>();
  for (const given of paths) {
    const found = isFolder(given) ? manifestsIn(given) : [given];
    if (found.length === 0) throw usageError(`${given} holds no .yaml, .yml or .json file.`);
    for (const path of found.filter((each) => !files.has(each))) {
      const file = await orError(load(path, source, includes));
      files.set(
        path,
        file instanceof CliError
          ? {
              name: path,
              json: false,
              documents: [],
              included: new Map(),
              problem: inOneLine(file),
            }
          : file,
      );
    }
  }
  return [...files].flatMap(([path, file]) =>
    paths.includes(path) || !includes.has(resolve(path)) ? file : [],
  );
}
