import { isAgentField, ruleNamed } from '../conventions/catalogue';
import { catching, inOneLine, invalidInput, usageError } from '../errors';
import type { Agent } from '../fleet/agent';
import { keyColumns, keyOfField } from '../fleet/columns';
import { readNode } from '../manifests/node-values';
import { isBlank, type YamlEntry, type YamlNode } from '../manifests/yaml-nodes';
import { toYaml } from '../manifests/yaml-out';
import { parseYaml } from '../manifests/yaml-tree';
import { type Json, sameValue } from '../values/json';
import type { Edits } from './form';

/** An agent's metadata as YAML to edit. Keys for which `isShown` is false are left out, and so left alone. */
export function draftOf(agent: Agent, isShown: (key: string) => boolean): string {
  const fields = keyColumns([agent]);
  const lines = fields
    .filter(({ key }) => isShown(key))
    .map(({ key, name, summary }) => {
      const value = agent.values.get(key);
      return value === undefined ? `# ${name}:   # ${summary}\n` : toYaml(new Map([[name, value]]));
    });
  return `# Agent ${agent.uuid}\n# Delete a line to unset its field. Take the # from a line to set one.\n${lines.join('')}`;
}

function entriesOf(text: string): YamlEntry[] {
  const [root] = parseYaml(text, 'draft').documents;
  if (root && root.kind !== 'map') throw usageError('Write one `field: value` to a line.');
  return root?.entries ?? [];
}

/** What was edited. A field that still says what it said is left alone, even if that is not valid. */
export function editsBetween(original: string, edited: string): Edits {
  const keyOf = (name: string): string => (isAgentField(name) ? name : keyOfField(name));
  const said = (node: YamlNode): Json => readNode(node, undefined, { json: false }).value;
  const before = new Map(entriesOf(original).map(({ key, value }) => [keyOf(key), said(value)]));
  const entries = entriesOf(edited);
  // Emptying the draft is how people back out of an editor; it does not unset everything.
  const edits: Edits = new Map(
    entries.length === 0 ? [] : [...before.keys()].map((key) => [key, undefined]),
  );
  const seen = new Set<string>();
  const problems: string[] = [];
  for (const { key: name, value: node, line } of entries) {
    catching(
      () => {
        const key = keyOf(name);
        if (seen.has(key)) throw usageError('It is given twice.');
        seen.add(key);
        // Only the field's type can tell whether a `#` cuts its text.
        const isCut = node.kind === 'scalar' && node.cut;
        if (!isCut && sameValue(said(node), before.get(key))) edits.delete(key);
        else if (!isCut && isBlank(node)) edits.set(key, undefined);
        else edits.set(key, readNode(node, ruleNamed(key)?.type, { json: false }).value);
      },
      (error) => problems.push(`line ${line}: ${name}: ${inOneLine(error)}`),
    );
  }
  if (problems.length > 0) throw invalidInput(problems);
  return edits;
}
