import { FIELD, isAgentField, ruleNamed } from '../../core/conventions/catalogue';
import { valueProblem } from '../../core/conventions/checks';
import { ONCE } from '../../core/conventions/cycles';
import { hasLoneMark, styleBeside } from '../../core/conventions/money';
import { type FieldReading, mergeReadings, readField } from '../../core/conventions/typed-fields';
import { catching, inOneLine, invalidInput, usageError } from '../../core/errors';
import type { Message, Words } from '../../core/language';
import { type Json, sameValue } from '../../core/values/json';
import { escapeControls } from '../../core/values/text';
import { findColumn, keyOfField } from '../../features/fleet/columns';
import { readNode } from '../../features/manifests/node-values';
import { isBlank, type YamlEntry, type YamlNode } from '../../features/manifests/yaml-nodes';
import { toYaml } from '../../features/manifests/yaml-out';
import { parseYaml } from '../../features/manifests/yaml-tree';
import { asTyped, type Editable, type EditStyle, type Edits } from './fields';
import { msg } from './messages';

const YAML = { json: false };

function lineOf(field: Editable, words: Words): string {
  const { key, name, type, stored, summary } = field;
  if (stored === undefined) return `# ${name}:   # ${words(summary)}\n`;
  const readsBetterAsTyped =
    key === FIELD.cycle.key ? stored === ONCE : type.kind === 'date' && type.isValid(stored);
  return toYaml(new Map([[name, readsBetterAsTyped ? asTyped(field, stored) : stored]]));
}

/** An agent's fields as YAML to edit. Secrets are left out, and so left alone. */
export function draftOf(heading: string[], fields: Editable[], words: Words): string {
  const secrets = fields.filter(({ isSecret }) => isSecret).map(({ name }) => name);
  const comments = [
    ...heading,
    msg.howToEdit,
    ...(secrets.length > 0 ? [msg.secretsLeftOut({ names: secrets })] : []),
  ];
  return [
    ...comments.map((comment) => `# ${escapeControls(words(comment))}\n`),
    ...fields.filter(({ isSecret }) => !isSecret).map((field) => lineOf(field, words)),
  ].join('');
}

function entriesOf(text: string): YamlEntry[] {
  const [root] = parseYaml(text, 'draft').documents;
  if (root && root.kind !== 'map') throw usageError(msg.oneFieldPerLine);
  return root?.entries ?? [];
}

/** A scalar is read as the same text would be in a flag or in the form. */
function readingOf(field: Editable, node: YamlNode, typing: EditStyle): FieldReading {
  const { key, type } = field;
  const { value } = readNode(node, type.kind === 'object' ? undefined : type, YAML);
  const isTyped = node.kind === 'scalar' && !node.tag && !['list', 'object'].includes(type.kind);
  const reading = isTyped
    ? readField(field, node.text, typing)
    : { field, text: '', values: new Map([[key, value]]) };
  // The plan checks the conventional keys, but knows nothing of a third party's.
  const problem = typing.validate && !ruleNamed(key) && valueProblem(type, { value });
  if (problem) throw usageError(problem);
  return reading;
}

/**
 * What was edited. A field that still says what it said is left alone, even if that is not valid.
 */
export function editsBetween(
  original: string,
  edited: string,
  fields: Editable[],
  typing: EditStyle,
): Edits {
  const keyOf = (name: string): string => (isAgentField(name) ? name : keyOfField(name));
  const textOf = (node?: YamlNode): string => (node?.kind === 'scalar' ? node.text : '');
  const said = (node: YamlNode): Json => readNode(node, undefined, YAML).value;
  const before = new Map(entriesOf(original).map(({ key, value }) => [keyOf(key), value]));
  function isUnchanged(key: string, node: YamlNode): boolean {
    const former = before.get(key);
    // As a price, 50.000 need not be the same as 50.
    const mayDiffer = key === FIELD.price.key && hasLoneMark(textOf(node));
    if (!former || (mayDiffer && textOf(node) !== textOf(former))) return false;
    return sameValue(said(node), said(former));
  }
  const entries = entriesOf(edited);
  // Emptying the draft is how people back out of an editor; it does not unset everything.
  if (entries.length === 0) return new Map();

  const unit = entries.find(({ key }) => findColumn(key)?.key === FIELD.unit.key);
  const styleOf = (key: string, node: YamlNode): EditStyle =>
    key === FIELD.price.key
      ? { ...typing, ...styleBeside(textOf(unit?.value), textOf(node)) }
      : typing;
  const edits: Edits = new Map([...before.keys()].map((key) => [key, undefined]));
  const readings: FieldReading[] = [];
  const seen = new Set<string>();
  function take({ key: name, value: node }: YamlEntry): void {
    const key = keyOf(name);
    if (seen.has(key)) throw usageError(msg.givenTwice);
    seen.add(key);
    const field = fields.find((each) => each.key === key);
    // Only the field's type can tell whether a `#` cuts its text.
    const isCut = node.kind === 'scalar' && node.cut;
    if (!isCut && isUnchanged(key, node)) edits.delete(key);
    else if (!isCut && isBlank(node)) edits.set(key, undefined);
    else if (field) readings.push(readingOf(field, node, styleOf(key, node)));
    else edits.set(key, readNode(node, ruleNamed(key)?.type, YAML).value);
  }
  const problems: Message[] = [];
  for (const entry of entries) {
    catching(
      () => take(entry),
      (error) =>
        problems.push(
          msg.onLine({ line: entry.line, field: entry.key, problem: inOneLine(error) }),
        ),
    );
  }
  if (problems.length > 0) throw invalidInput(problems);
  return new Map([...edits, ...mergeReadings(readings)]);
}
