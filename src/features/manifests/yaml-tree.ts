import { EVENT_ID, type Event, getScalarValue, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { usageError } from '../../core/errors';
import type { Text } from '../../core/language';
import { at } from '../../core/messages';
import { MAX_VALUE_DEPTH } from '../../core/values/json';
import { Budget, MAX_MANIFEST_BYTES } from './budget';
import { hashFollows, placeOfBlank } from './comments';
import { tagOf } from './standard-tags';
import { msg } from './yaml.messages';
import { eventsOf, MAX_DEPTH } from './yaml-events';
import {
  entriesOf,
  extentOf,
  isBlank,
  lineOf,
  type Problem,
  type YamlNode,
  type YamlScalar,
} from './yaml-nodes';

/** A bomb of a few lines of aliases is refused before anything is expanded. */
const MAX_ALIASED_VALUES = 4_000_000;

/** The documents of a YAML or JSON text. Throws at the first problem of syntax. */
export function parseYaml(
  written: string,
  name: Text,
  budget = new Budget(),
): { documents: YamlNode[]; hasTags: boolean } {
  budget.spendOnParsing(name, written);
  const source = written.replace(/\r(?!\n)/g, '\n');
  const events = eventsOf(source, name);
  const anchors = new Map<string, YamlNode>();
  const aliased = { values: 0, characters: 0 };
  let [next, offset, line, lineEnd, hasTags] = [0, 0, 1, source.indexOf('\n'), false];
  const problem: Problem = (message, on = line) => usageError(at(lineOf(name, on), message));

  function moveTo(place: number): number {
    offset = place;
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = source.indexOf('\n', lineEnd + 1);
    return line;
  }

  function alias(anchor: string): YamlNode {
    const node = anchors.get(anchor);
    if (!node) throw problem(msg.noAnchor);
    aliased.values += extentOf(node).values;
    aliased.characters += extentOf(node).characters;
    if (aliased.values > MAX_ALIASED_VALUES || aliased.characters > MAX_MANIFEST_BYTES)
      throw problem(msg.tooManyAliases);
    return node;
  }

  function scalar(event: ScalarEvent, tag: string | undefined): YamlScalar {
    const { valueStart, valueEnd, tagEnd, anchorEnd } = event;
    const plain = event.style === SCALAR_STYLE.PLAIN;
    const known = Math.max(valueStart, tagEnd, anchorEnd);
    const firstLine = moveTo(known < 0 ? placeOfBlank(source, offset) : known);
    offset = Math.max(offset, valueEnd);
    const cut = plain && hashFollows(source, offset);
    return {
      kind: 'scalar',
      text: getScalarValue(source, event),
      plain,
      cut,
      tag,
      line: firstLine,
    };
  }

  function collection(kind: 'list' | 'map', start: number, tag: string | undefined): YamlNode {
    const firstLine = moveTo(start);
    const nodes = children();
    let [values, characters, depth] = [1, 0, 1];
    for (const child of nodes) {
      const extent = extentOf(child);
      values += extent.values;
      characters += extent.characters;
      depth = Math.max(depth, extent.depth + 1);
    }
    if (depth > MAX_DEPTH) throw problem(msg.tooDeep({ most: MAX_VALUE_DEPTH }), firstLine);
    return kind === 'list'
      ? { kind, items: nodes, tag, line: firstLine, values, characters, depth }
      : {
          kind,
          entries: entriesOf(nodes, problem),
          tag,
          line: firstLine,
          values,
          characters,
          depth,
        };
  }

  function children(): YamlNode[] {
    const nodes: YamlNode[] = [];
    while (events[next]?.type !== EVENT_ID.POP) nodes.push(node());
    next++;
    // An array that grew by pushing keeps room for more.
    return nodes.slice();
  }

  function node(): YamlNode {
    const event = events[next++] as Exclude<Event, { type: 1 | 6 }>;
    const anchor = event.anchorStart < 0 ? '' : source.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      moveTo(event.anchorEnd);
      return alias(anchor);
    }
    const kind =
      event.type === EVENT_ID.SCALAR ? 'scalar' : event.type === EVENT_ID.SEQUENCE ? 'list' : 'map';
    const tag =
      event.tagStart < 0 ? undefined : tagOf(source.slice(event.tagStart, event.tagEnd), kind);
    hasTags ||= tag !== undefined;
    const made =
      event.type === EVENT_ID.SCALAR
        ? scalar(event, tag)
        : collection(kind as 'list' | 'map', event.start, tag);
    if (anchor) anchors.set(anchor, made);
    return made;
  }

  const documents: YamlNode[] = [];
  while (next++ < events.length) documents.push(...children());
  budget.spend(name, aliased.characters, aliased.values);
  return { documents: documents.filter((document) => !isBlank(document)), hasTags };
}
