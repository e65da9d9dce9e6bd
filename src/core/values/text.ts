/** Characters that move the cursor, start an escape sequence or reorder a line. */
const CONTROLS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const NAMED: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function escapeOne(char: string): string {
  return NAMED[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Text that a terminal shows on one line, and cannot act on. */
export function escapeControls(text: string): string {
  return text.replace(CONTROLS, escapeOne);
}

/**
 * The same for a document, whose lines and tabs stay. JSON that passes through is still the same
 * JSON.
 */
export function escapeDocument(text: string): string {
  return text.replace(CONTROLS, (char) =>
    char === '\n' || char === '\t' ? char : escapeOne(char),
  );
}

export function shorten(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).toWellFormed()}…`;
}

/** What someone typed or stored, fit to stand inside a message. */
export function quote(text: string): string {
  return JSON.stringify(shorten(text, 80));
}

/** `10,000` */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : nouns}`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['B', 'KiB', 'MiB', 'GiB'][power]}`;
}

/** An order that depends neither on the locale nor on the database's collation. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function sortedEntries<T>(entries: Iterable<[string, T]>): [string, T][] {
  return [...entries].sort(([a], [b]) => byText(a, b));
}

/** Whether `text` fits a pattern in which `*` stands for anything. */
export function matchesGlob(pattern: string, text: string): boolean {
  if (pattern === '*') return true;
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop();
  if (last === undefined) return text === pattern;
  let at = first.length;
  for (const part of parts) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && text.length - last.length >= at;
}

/** A name for people to read: in quotes when it is empty, or has spaces at its ends. */
export function showName(name: string): string {
  return name === '' || name !== name.trim() ? JSON.stringify(name) : name;
}

export function showPath(namespace: string, key: string): string {
  return `${showName(namespace)}/${showName(key)}`;
}

/** The first of many names, and how many more there are. */
export function someOf(names: readonly string[], most = 10): string {
  const shown = names.slice(0, most).map(showName).join(', ');
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}

/** The source of a pattern that matches just this text. */
export function asPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
