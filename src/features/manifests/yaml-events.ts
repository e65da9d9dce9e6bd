import { type Event, parseEvents, YAMLException } from 'js-yaml';
import { usageError } from '../../core/errors';
import { MAX_VALUE_DEPTH } from '../../core/values/json';

/** A value's own levels, and those of the manifest around it. */
export const MAX_DEPTH = MAX_VALUE_DEPTH + 4;

/** What pasting leaves in a file, and the parser reports as something else. */
const STRAYS: [RegExp, string][] = [
  [/^```/m, 'remove the ``` lines around it'],
  [/^\s*\/[/*]/m, 'JSON has no comments, and those of YAML start with #'],
  [/(^ *|:)[\u00a0\u3000]/m, 'a no-break or full-width space stands where a plain one must'],
  [/^[^:#\n]*：/m, 'a full-width colon (：) stands where a plain one and a space must'],
];

function reasonFor({ reason, mark }: YAMLException, source: string): string {
  if (/maxDepth/.test(reason)) return `a value is nested deeper than ${MAX_VALUE_DEPTH} levels`;
  const line = mark?.line ?? 0;
  const near = source
    .split('\n', line + 1)
    .slice(-3)
    .join('\n');
  return STRAYS.find(([stray]) => stray.test(near))?.[1] ?? reason;
}

export function eventsOf(source: string, name: string): Event[] {
  try {
    return parseEvents(source, { maxDepth: MAX_DEPTH + 2 });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // The parser's snippet is left out, because the line may hold a secret.
    throw usageError(
      `${name}:${(error.mark?.line ?? 0) + 1}: Not valid YAML or JSON: ${reasonFor(error, source)}.`,
    );
  }
}
