import { type Event, parseEvents, YAMLException } from 'js-yaml';
import { usageError } from '../../core/errors';
import type { Message, Text } from '../../core/language';
import { at } from '../../core/messages';
import { MAX_VALUE_DEPTH } from '../../core/values/json';
import { msg } from './yaml.messages';
import { lineOf } from './yaml-nodes';

/** A value's own levels, and those of the manifest around it. */
export const MAX_DEPTH = MAX_VALUE_DEPTH + 4;

/** What pasting leaves in a file, and the parser reports as something else. */
const STRAYS: [RegExp, Message][] = [
  [/^```/m, msg.codeFence],
  [/^\s*\/[/*]/m, msg.slashComment],
  [/(^ *|:)[\u00a0\u3000]/m, msg.wideSpace],
  [/^[^:#\n]*：/m, msg.wideColon],
];

function problemFor({ reason, mark }: YAMLException, source: string): Message {
  if (/maxDepth/.test(reason)) return msg.tooDeep({ most: MAX_VALUE_DEPTH });
  const line = mark?.line ?? 0;
  const near = source
    .split('\n', line + 1)
    .slice(-3)
    .join('\n');
  return STRAYS.find(([stray]) => stray.test(near))?.[1] ?? msg.invalid({ complaint: reason });
}

export function eventsOf(source: string, name: Text): Event[] {
  try {
    return parseEvents(source, { maxDepth: MAX_DEPTH + 2 });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // The parser's snippet is left out, because the line may hold a secret.
    throw usageError(at(lineOf(name, (error.mark?.line ?? 0) + 1), problemFor(error, source)));
  }
}
