import { distance } from 'fastest-levenshtein';
import { inEnglish, type Message } from '../language';
import { msg } from './messages';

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

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? noun : nouns}`;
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

/** The candidate that `typed` is most likely a typo for. */
export function closest(
  typed: string,
  candidates: Iterable<string>,
  typos = 2,
): string | undefined {
  let best: string | undefined;
  let least = Math.min(typos, Math.ceil(typed.length / 2)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) >= least) continue;
    const [a, b] = [typed.toLowerCase(), candidate.toLowerCase()];
    const edits = distance(a, b);
    // Two letters that changed places are one typo.
    const apart = edits === 2 && [...a].sort().join() === [...b].sort().join() ? 1 : edits;
    if (apart < least) [best, least] = [candidate, apart];
  }
  return best;
}

export function didYouMean(typed: string, candidates: Iterable<string>): Message | undefined {
  const guess = closest(typed, candidates);
  return guess === undefined ? undefined : msg.didYouMean({ guess: showName(guess) });
}

/** Whether `text` fits a pattern in which `*` stands for anything. */
export function matchesGlob(pattern: string, text: string): boolean {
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

/** zsh expands a word that starts with `=`, and fish expands `%self`. */
const BARE_WORD = /^(?![=%])[\w@%+=:,./-]+$/;

/** Text as it stands between single quotes. There, fish reads `\\` and `\'` as escapes. */
export function asInShell(text: string): string {
  return text.replace(/'|\\(?=['\\]|$)/g, "'\\$&'");
}

/** Text that sh, bash, zsh and fish read back as exactly these words. It may not be fit to print. */
export function shellWords(...words: string[]): string {
  return words.map((word) => (BARE_WORD.test(word) ? word : `'${asInShell(word)}'`)).join(' ');
}

/**
 * Stands in for a command that would no longer mean the same once it was escaped or masked. A
 * command is a string, so this is one too, and `translatedBy` puts it into the reader's language.
 */
export const NO_COMMAND = inEnglish(msg.noCommand);

/** A command to print. The shells share no way to spell a control character. */
export function shellCommand(...words: string[]): string {
  const isPrintable = words.every((word) => word.isWellFormed() && escapeControls(word) === word);
  return isPrintable ? shellWords(...words) : NO_COMMAND;
}

/** One of ngkv's own, whose operands stay operands even if one starts with a dash. */
export function ngkvCommand(command: string, operands: string[], flags: string[] = []): string {
  const isDashed = operands.some((word) => /^-(?!\d+(\.\d+)?$)/.test(word));
  const rest = isDashed ? [...flags, '--', ...operands] : [...operands, ...flags];
  return shellCommand('ngkv', ...command.split(' '), ...rest);
}

/** Commands that each run if the one before succeeded. All of them are shown, or none. */
export function inSequence(commands: string[]): string {
  return commands.includes(NO_COMMAND) ? NO_COMMAND : commands.join(' && ');
}

/** Chinese, Japanese and Korean, which take two columns and may be broken anywhere. */
const WIDE = '\\u2e80-\\ua4cf\\uac00-\\ud7a3\\uf900-\\ufaff\\uff00-\\uff60';
const WIDE_CHARACTER = new RegExp(`[${WIDE}]`, 'g');
/** No line starts with one of these. */
const CLOSING = '[，。、；：！？）」』】》”’…,.;:!?)]*';
const OPENING = '[（「『【《“‘(]*';
const LATIN = `[^ ${WIDE}]+`;
const WORD = `[${WIDE}]|${LATIN}`;
/** Code in backticks, a command inside a Chinese sentence, and an option with the word after it. */
const PHRASE = `\`[^\`]+\`|ngkv(?: ${LATIN})+(?= ?[${WIDE}])|--[a-z][a-z-]* ${LATIN}`;

function piecesOf(text: string, pattern: string): string[] {
  return text.match(new RegExp(` *${OPENING}(?:${pattern})${CLOSING}`, 'g')) ?? [];
}

function columnsOf(text: string): number {
  return text.length + (text.match(WIDE_CHARACTER)?.length ?? 0);
}

/** Breaks a line between words, so that a terminal does not break it inside one. */
export function wrapAt(columns: number, line: string, indent = ''): string {
  if (columnsOf(line) < columns && !line.endsWith(' ')) return line;
  const words = piecesOf(line, `${PHRASE}|${WORD}`).flatMap((piece) =>
    columnsOf(piece) < columns ? piece : piecesOf(piece, WORD),
  );
  const lines = [''];
  let used = 0;
  for (const word of words) {
    const width = columnsOf(word);
    const fits = used === 0 || used + width < columns;
    if (fits) lines[lines.length - 1] += word;
    else lines.push(word.trimStart());
    used = fits ? used + width : width;
  }
  return lines.join(`\n${indent}`);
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
