import type { Change } from '../changes/model';
import { type Json, parseJson, toJson } from '../values/json';

/** One write, as docs/files.md describes it. */
export interface Entry {
  version: 1;
  id: string;
  time: string;
  server: string;
  server_uuid?: string;
  token_key: string;
  command: string;
  undoes?: string;
  changes: Change[];
}

/** Stands where a value held the connection's own token, which the history never keeps. */
export function tokenPlaceholder(id: string): string {
  return `{{token of ${id}}}`;
}

function inJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

/** The change with one text swapped for another throughout its values; the same object if it holds none. */
export function swapText(change: Change, from: string, to: string): Change {
  const [before, after] = [change.before, change.after].map((value): Json | undefined => {
    const text = value === undefined ? '' : toJson(value);
    return text.includes(inJson(from)) ? parseJson(text.replaceAll(inJson(from), () => inJson(to))) : value;
  });
  return before === change.before && after === change.after ? change : { ...change, before, after, secret: true };
}
