import { type Reading, readValue, typeFor } from '../../core/conventions/values';
import type { Json } from '../../core/values/json';
import { isContainer } from '../../core/values/json';
import { type Pointer, parsePointer, pointerText, withMember } from '../../core/values/pointer';

/** A value that takes text from `!env`, without that text. A saved plan keeps it in this form. */
export interface EnvTemplate {
  /** The value, with `null` in each variable's place. */
  value: Json;
  /** Each variable's name, by the JSON Pointer of its place. `""` is the whole value. */
  variables: Record<string, string>;
  /** The text is stored as it is, even under a special key. */
  verbatim?: boolean;
}

const MARK = '\0!env ';

/** What to read in place of a variable, so that `templateOf` can find its place. */
export function markFor(variable: string): string {
  return MARK + variable;
}

export function templateOf(marked: Json, verbatim: boolean): EnvTemplate {
  const variables: Record<string, string> = {};
  function unmark(value: Json, pointer: Pointer): Json {
    if (typeof value === 'string' && value.startsWith(MARK)) {
      variables[pointerText(pointer)] = value.slice(MARK.length);
      return null;
    }
    if (!isContainer(value)) return value;
    if (Array.isArray(value)) return value.map((item, i) => unmark(item, [...pointer, `${i}`]));
    return Object.fromEntries(
      Object.entries(value).map(([name, member]) => [name, unmark(member, [...pointer, name])]),
    );
  }
  return { value: unmark(marked, []), variables, verbatim: verbatim || undefined };
}

/** What the manifest would have given for this key, with these variables. */
export function fillTemplate(
  { namespace, key }: { namespace: string; key: string },
  { value, variables, verbatim }: EnvTemplate,
  textOf: (variable: string) => string,
): Reading {
  if (variables[''] !== undefined) {
    const [type, text] = [typeFor(namespace, key), textOf(variables[''])];
    return type && !verbatim ? readValue(type, text) : { value: text, deliberate: verbatim };
  }
  const places = Object.entries(variables);
  return {
    value: places.reduce(
      (whole, [pointer, name]) => withMember(whole, parsePointer(pointer, name), textOf(name)),
      value,
    ),
  };
}
