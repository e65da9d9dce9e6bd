import { fstatSync, writeFileSync } from 'node:fs';
import { Chalk, type ChalkInstance } from 'chalk';
import { holdsToken, isSecret, MASK, maskTokens } from '../conventions/secrets';
import { type CliError, EXIT, errnoOf, reasonOf, usageError } from '../errors';
import { asInJson, bare, type Json, toJson } from '../values/json';
import { escapeControls, escapeDocument, plural, shorten, wrapAt } from '../values/text';
import type { Column, Row } from './table';

function paintFor(isTerminal: boolean): ChalkInstance {
  const { NO_COLOR, TERM } = process.env;
  return new Chalk({ level: isTerminal && !NO_COLOR && TERM !== 'dumb' ? 1 : 0 });
}

/** Data goes to stdout and everything else to stderr. Text from outside is made harmless on the way. */
export class Output {
  /** Whether `--json` was given. */
  wantsJson = false;
  /** The server has been changed, so the exit code must tell of that, even if the report cannot be written. */
  followsChanges = false;
  private readonly secrets = new Set<string>();
  private readonly closing = new AbortController();
  private stdout?: (text: string) => void;
  private stderr?: NodeJS.WriteStream;

  /** Aborted when the reader of stdout has gone. */
  get closed(): AbortSignal {
    return this.closing.signal;
  }

  get isTerminal(): boolean {
    return Boolean(process.stdout.isTTY);
  }

  get paint(): ChalkInstance {
    return paintFor(this.isTerminal);
  }

  get errorPaint(): ChalkInstance {
    return paintFor(Boolean(process.stderr.isTTY));
  }

  /** From now on this text is masked wherever it would be shown, and values that hold it count as secret. */
  hide(secret: string): void {
    for (const form of [secret, asInJson(secret), encodeURIComponent(secret.toWellFormed())])
      this.secrets.add(form);
  }

  holdsSecret(text: string): boolean {
    for (const secret of this.secrets) if (text.includes(secret)) return true;
    return holdsToken(text);
  }

  /** Whether a key's value may be shown only on request. */
  isSecret(namespace: string, key: string, value: Json | undefined): boolean {
    return isSecret(namespace, key) || (value !== undefined && this.holdsSecret(bare(value)));
  }

  /** A key's value as it may be shown. */
  shown<T extends Json | undefined>(namespace: string, key: string, value: T): T | typeof MASK {
    return value !== undefined && this.isSecret(namespace, key, value) ? MASK : value;
  }

  /** Text with any secret inside it masked. */
  mask(text: string): string {
    let masked = maskTokens(text);
    for (const secret of this.secrets) masked = masked.replaceAll(secret, MASK);
    return masked;
  }

  private openStdout(): (text: string) => void {
    const stats = fstatSync(1);
    if (stats.isFIFO() || stats.isSocket() || this.isTerminal) {
      process.stdout.on('error', () => this.closing.abort());
      return (text) => void process.stdout.write(text);
    }
    // Node's own stream for a file does not notice when a full disk cuts a write short.
    return (text) => {
      try {
        writeFileSync(1, text);
      } catch (error) {
        if (errnoOf(error) === 'EBADF') return;
        const message = `Cannot write the output: ${reasonOf(error)}.`;
        if (!this.followsChanges) throw usageError(message, 'Make room, or send it elsewhere.');
        this.warn(`${message} The changes stand; only their report is lost.`);
        this.closing.abort();
      }
    };
  }

  /** Text that is already safe to show. */
  write(text: string): void {
    this.stdout ??= this.openStdout();
    if (!this.closed.aborted) this.stdout(text);
  }

  /** Stored text: exact for a pipe or a file, harmless for a terminal. */
  document(text: string): void {
    this.write(this.isTerminal ? escapeDocument(text) : text);
  }

  json(data: unknown, indent: number | undefined = this.isTerminal ? 2 : undefined): void {
    this.write(`${escapeDocument(toJson(data, indent))}\n`);
  }

  lines(lines: string[]): void {
    this.write(lines.map((line) => `${escapeControls(line)}\n`).join(''));
  }

  /** A table for a terminal, and tab-separated rows for anything else. */
  async table(columns: Column[], rows: Row[]): Promise<void> {
    if (rows.length === 0) return;
    if (this.isTerminal) {
      const { renderTable } = await import('./table');
      this.write(renderTable(columns, rows, process.stdout.columns || 80, this.paint));
      return;
    }
    const line = (row: Row): string =>
      row
        .map(
          (cell) =>
            escapeControls(typeof cell === 'string' ? cell : (cell.piped ?? cell.text)) || '-',
        )
        .join('\t');
    this.write(`${rows.map(line).join('\n')}\n`);
  }

  /** Text for stderr that is already safe to show. */
  say(text: string): void {
    // With nowhere left to report to, a closed stderr must not stop a write half-way.
    this.stderr ??= process.stderr.on('error', () => {});
    this.stderr.write(this.mask(text));
  }

  /** A line of prose for stderr. It is masked first, since a line break could hide a secret from the search. */
  private prose(text: string): string {
    const line = escapeControls(this.mask(text));
    const columns = process.stderr.isTTY ? process.stderr.columns : 0;
    // A line that ends in a command to copy is left whole.
    const isCommand = /: ngkv /.test(line) && !/(\?|--help)$/.test(line);
    return `${columns >= 40 && !isCommand ? wrapAt(columns - 2, line, '  ') : line}\n`;
  }

  private labelled(label: string, colour: (text: string) => string, text: string): string {
    return colour(label) + this.prose(`${label} ${text}`).slice(label.length);
  }

  note(text: string): void {
    this.say(this.prose(text));
  }

  warn(text: string): void {
    this.say(this.labelled('note:', this.errorPaint.yellow, text));
  }

  warnOfLeftOut(secrets: string[]): void {
    if (secrets.length === 0) return;
    this.warn(
      `Left out ${plural(secrets.length, 'secret')} (--secrets includes them): ${shorten(secrets.join(', '), 300)}`,
    );
  }

  error({ code, message, hint, details }: CliError): void {
    if (this.wantsJson) {
      const error = {
        code,
        exit: EXIT[code],
        message: [message, ...details].join('\n'),
        hint: hint ?? null,
        details,
      };
      this.say(`${escapeDocument(JSON.stringify({ error }))}\n`);
      return;
    }
    const { red, cyan } = this.errorPaint;
    const head =
      code === 'cancelled' ? this.prose(message) : this.labelled('error:', red.bold, message);
    const items = details.map((detail) => `  ${escapeControls(detail)}\n`).join('');
    this.say(head + items + (hint ? this.labelled('hint:', cyan, hint) : ''));
  }
}
