import { type Json, parseNumber, WholeFloat } from '../../core/values/json';

function integer(text: string): Json | undefined {
  // YAML 1.1 reads a leading zero as octal, and 1.2 does not, so `010` is neither.
  if (/^[-+]?(0|[1-9]\d*)$/.test(text)) return parseNumber(text.replace('+', ''));
  return /^0(x[\da-f]{1,16}|o[0-7]{1,22})$/i.test(text)
    ? parseNumber(String(BigInt(text)))
    : undefined;
}

function float(text: string): Json | undefined {
  if (!/^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i.test(text)) return undefined;
  return Number.isSafeInteger(Number(text)) ? new WholeFloat(Number(text)) : Number(text);
}

function truth(text: string): Json | undefined {
  if (/^(true|yes|on)$/i.test(text)) return true;
  return /^(false|no|off)$/i.test(text) ? false : undefined;
}

/** How YAML's own tags read a scalar. `undefined` means that the text is no such thing. */
export const SCALAR_TAGS = new Map<string, (text: string) => Json | undefined>([
  ['!!str', (text) => text],
  ['!!int', integer],
  ['!!float', float],
  ['!!bool', truth],
  ['!!null', (text) => (/^(null|~|)$/i.test(text) ? null : undefined)],
  // JSON has no dates.
  ['!!timestamp', (text) => (/^\d{4}-\d\d?-\d\d?/.test(text) ? text : undefined)],
]);

/** A tag in its short form, or nothing when it only says what kind of node this plainly is. */
export function tagOf(written: string, kind: 'scalar' | 'list' | 'map'): string | undefined {
  const tag = written.replace(/^!<tag:yaml\.org,2002:(\w+)>$/, '!!$1');
  return tag === { scalar: '!!merge', list: '!!seq', map: '!!map' }[kind] ? undefined : tag;
}
