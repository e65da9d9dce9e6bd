import { typeFor } from '../../core/conventions/values';
import type { Surroundings } from '../../core/surroundings';
import { plain } from '../../core/values/json';
import { byText, plural } from '../../core/values/text';
import type { KeyScope } from '../../plan/scope';
import type { Snapshot } from '../../server/snapshot';
import { readText } from '../../state/local/input';
import { Budget, MAX_MANIFEST_BYTES } from './budget';
import { readNode } from './node-values';
import { isWithheld } from './prune';
import type { YamlEntry, YamlNode } from './yaml-nodes';
import { parseYaml } from './yaml-tree';

/** What a new export takes of the store. */
export interface ExportExtent extends Pick<KeyScope, 'hasKey'> {
  /** Empty for all. */
  namespaces: string[];
  secrets?: boolean;
}

const WITH_KEYS = ['namespaces', 'verbatim'];
const SECTIONS = ['version', ...WITH_KEYS, 'prune', 'deleted_agents'];

function entriesIn(node: YamlNode | undefined): YamlEntry[] {
  return node?.kind === 'map' ? node.entries : [];
}

function isSorted(entries: YamlEntry[]): boolean {
  return entries.every(({ key }, i) => byText(entries[i - 1]?.key ?? '', key) <= 0);
}

function hashesIn(text: string): number {
  return text.split('#').length - 1;
}

/** A text that has more `#` than its keys and values do has comments. */
function hashesOf(node: YamlNode): number {
  if (node.kind === 'scalar') return hashesIn(node.text);
  if (node.kind === 'list') return node.items.reduce((sum, item) => sum + hashesOf(item), 0);
  return node.entries.reduce((sum, { key, value }) => sum + hashesIn(key) + hashesOf(value), 0);
}

/**
 * What a manifest holds that a new export would not, even if the server still had it. `undefined`,
 * or an error, if it is no export: those are sorted, and have no `!env` or `!file`.
 */
export async function lostFromManifest(
  file: string,
  surroundings: Surroundings,
  snapshot: Snapshot,
  extent: ExportExtent,
): Promise<string[] | undefined> {
  const text = await readText(file, { surroundings, limit: MAX_MANIFEST_BYTES });
  const [root, ...others] = parseYaml(text, file, new Budget(surroundings.prepareHeap)).documents;
  const sections = entriesIn(root);
  const names = sections.map(({ key }) => key);
  const isLaidOut = names[0] === 'version' && names.every((name) => SECTIONS.includes(name));
  if (!root || others.length > 0 || !isLaidOut) return undefined;
  const json = text.trimStart().startsWith('{');
  let [secrets, outside] = [0, 0];
  for (const section of sections.filter(({ key }) => WITH_KEYS.includes(key))) {
    const namespaces = entriesIn(section.value);
    const lists = [namespaces, ...namespaces.map(({ value }) => entriesIn(value))];
    // JSON puts names that are numbers first, so its order tells nothing.
    if (!json && !lists.every(isSorted)) return undefined;
    for (const { key: namespace, value: keys } of namespaces) {
      const isNamed = extent.namespaces.length === 0 || extent.namespaces.includes(namespace);
      for (const { key, value: node } of entriesIn(keys)) {
        const { value } = readNode(node, undefined, { json });
        const isTaken = isNamed && extent.hasKey(namespace, key);
        const isSecret =
          isWithheld(snapshot, namespace, key, value) || snapshot.client.secrets.areIn(namespace);
        // An export holds values as they are stored, where a person writes `7d`.
        const isAsTyped =
          section.key === 'namespaces' && typeFor(namespace, key)?.isValid(plain(value)) === false;
        if (isAsTyped && typeof value === 'string' && /^\d+ ?[a-z]+$/.test(value)) return undefined;
        if (isSecret && !(isTaken && extent.secrets)) secrets++;
        else if (!isTaken) outside++;
      }
    }
  }
  return [
    ...(hashesIn(text) > hashesOf(root) ? ['comments'] : []),
    ...(secrets > 0 ? [`${plural(secrets, 'secret or private key')} (see --secrets)`] : []),
    ...(outside > 0 ? [`${plural(outside, 'key')} outside its scope`] : []),
  ];
}
