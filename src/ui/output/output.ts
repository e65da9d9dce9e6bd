import type { ChalkInstance } from 'chalk';
import type { Secrets } from '../../core/conventions/secrets';
import { type CliError, EXIT, errnoOf, reasonOf, usageError } from '../../core/errors';
import { inEnglish, type Language, type Message, type Text, type Words } from '../../core/language';
import { common, sentences } from '../../core/messages';
import {
  type Descriptor,
  STDERR,
  STDOUT,
  type StreamKind,
  type Surroundings,
} from '../../core/surroundings';
import { entryOf } from '../../core/values/collections';
import { withOptions } from '../../core/values/shell';
import { escapeControls, escapeDocument } from '../../core/values/text';
import { wrapAt } from '../../core/values/wrap';
import { commandStart, maskMessage } from './masking';

/** Every style of it leaves text as it is, so a run without colour need not set chalk up. */
const NO_PAINT = new Proxy((text: string) => text, {
  get: (): ChalkInstance => NO_PAINT,
}) as ChalkInstance;

/** The two streams. Data goes to stdout and everything else to stderr, which is always masked. */
export class Output {
  wantsJson = false;
  language: Language = 'en';
  /** The one step in which messages become words for a person. */
  words: Words = inEnglish;
  /** What has been noted so far, for a JSON report that lists it. */
  readonly notes: Message[] = [];
  /** The server has been changed, so the exit code must tell of that even if the report is lost. */
  followsChanges = false;
  /** The options that chose this run's server. Without them, a printed command would reach another. */
  serverOptions: string[] = [];
  private readonly closing = new AbortController();
  private readonly kinds = new Map<Descriptor, StreamKind>();

  constructor(
    readonly surroundings: Surroundings,
    readonly secrets: Secrets,
  ) {}

  speak(language: Language, words: Words): void {
    this.language = language;
    this.words = words;
  }

  /** Aborted when the reader of stdout has gone. */
  get closed(): AbortSignal {
    return this.closing.signal;
  }

  private kindOf(descriptor: Descriptor): StreamKind {
    return entryOf(this.kinds, descriptor, () => {
      const kind = this.surroundings.kindOf(descriptor);
      // A terminal that has hung up must not stop a write half-way.
      if (kind === 'terminal') this.terminal(descriptor).on('error', () => this.closing.abort());
      return kind;
    });
  }

  private terminal(descriptor: Descriptor): NodeJS.WriteStream {
    return descriptor === STDOUT ? this.surroundings.stdout : this.surroundings.stderr;
  }

  private columnsOf(descriptor: Descriptor): number | undefined {
    if (this.kindOf(descriptor) !== 'terminal') return undefined;
    return this.terminal(descriptor).columns || 80;
  }

  /** What stdout leads to. */
  get kind(): StreamKind {
    return this.kindOf(STDOUT);
  }

  /** The width of stdout, if it is a terminal. */
  get columns(): number | undefined {
    return this.columnsOf(STDOUT);
  }

  /** The width of stderr, if it is a terminal. */
  get errorColumns(): number | undefined {
    return this.columnsOf(STDERR);
  }

  private paintFor(isTerminal: boolean): ChalkInstance {
    const { NO_COLOR, TERM } = this.surroundings.env;
    if (!isTerminal || NO_COLOR || TERM === 'dumb') return NO_PAINT;
    const { Chalk }: typeof import('chalk') = require('chalk');
    return new Chalk({ level: 1 });
  }

  get paint(): ChalkInstance {
    return this.paintFor(this.kind === 'terminal');
  }

  get errorPaint(): ChalkInstance {
    return this.paintFor(this.errorColumns !== undefined);
  }

  private send(descriptor: Descriptor, text: string): void {
    if (this.kindOf(descriptor) === 'terminal') this.terminal(descriptor).write(text);
    else this.surroundings.write(descriptor, text);
  }

  /** Text for stdout that is already masked and escaped. */
  write(text: string): void {
    if (this.closed.aborted || text === '') return;
    try {
      this.send(STDOUT, text);
    } catch (error) {
      this.closing.abort();
      if (this.kind === 'pipe' || errnoOf(error) === 'EBADF') return;
      const message = common.cannotWriteOutput({ reason: reasonOf(error) });
      if (!this.followsChanges) throw usageError(message, common.makeRoom);
      this.note(sentences(message, common.changedAllTheSame));
    }
  }

  /** Text for stderr that is already escaped. */
  writeError(text: string): void {
    try {
      this.send(STDERR, this.secrets.mask(text));
    } catch {
      // A closed stderr must not stop a write half-way.
    }
  }

  /** A message as it may be shown. A command at its end reaches the same server as this run. */
  private safe(message: string, words = this.words): string {
    const start = commandStart(message);
    const command = start < 0 ? '' : withOptions(message.slice(start), this.serverOptions);
    return maskMessage(command ? message.slice(0, start) + command : message, this.secrets, words);
  }

  /** A line that ends in a command is left to the terminal to wrap, so that it can be pasted. */
  protected staysWhole(line: string): boolean {
    return commandStart(line) >= 0;
  }

  /** It is masked first, since a line break could hide a secret from the search. */
  private prose(text: string): string {
    const line = escapeControls(this.safe(text));
    const columns = this.errorColumns ?? 0;
    return `${columns >= 40 && !this.staysWhole(line) ? wrapAt(columns - 2, line, '  ') : line}\n`;
  }

  private labelled(label: Text, colour: (text: string) => string, text: Text): string {
    const head = this.words(label);
    return colour(head) + this.prose(`${head} ${this.words(text)}`).slice(head.length);
  }

  say(sentence: Text): void {
    this.writeError(this.prose(this.words(sentence)));
  }

  note(sentence: Message): void {
    this.notes.push(sentence);
    this.writeError(this.labelled(common.noteLabel, this.errorPaint.yellow, sentence));
  }

  private errorAsJson({ code, text, hint, details }: CliError): string {
    const safe = (each: Text): string => this.safe(inEnglish(each), inEnglish);
    const lines = details.map(safe);
    const message = [safe(text), ...lines].join('\n');
    const error = {
      code,
      exit: EXIT[code],
      message,
      hint: hint ? safe(hint) : null,
      details: lines,
    };
    return `${escapeDocument(JSON.stringify({ error }))}\n`;
  }

  private errorInWords({ code, text, hint, details }: CliError): string {
    const { red, cyan } = this.errorPaint;
    return [
      code === 'cancelled'
        ? this.prose(this.words(text))
        : this.labelled(common.errorLabel, red.bold, text),
      ...details.map((each) => `  ${escapeControls(this.safe(this.words(each)))}\n`),
      hint ? this.labelled(common.hintLabel, cyan, hint) : '',
    ].join('');
  }

  error(error: CliError): void {
    this.writeError(this.wantsJson ? this.errorAsJson(error) : this.errorInWords(error));
  }
}
