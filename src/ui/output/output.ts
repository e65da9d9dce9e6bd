import { Chalk, type ChalkInstance } from 'chalk';
import type { Secrets } from '../../core/conventions/secrets';
import { type CliError, EXIT, errnoOf, reasonOf, usageError } from '../../core/errors';
import {
  type Descriptor,
  STDERR,
  STDOUT,
  type StreamKind,
  type Surroundings,
} from '../../core/surroundings';
import { entryOf } from '../../core/values/collections';
import { escapeControls, escapeDocument, wrapAt } from '../../core/values/text';
import { commandStart, maskMessage } from './masking';

/** The two streams. Data goes to stdout and everything else to stderr, which is always masked. */
export class Output {
  wantsJson = false;
  /** The server has been changed, so the exit code must tell of that even if the report is lost. */
  followsChanges = false;
  private readonly closing = new AbortController();
  private readonly kinds = new Map<Descriptor, StreamKind>();

  constructor(
    readonly surroundings: Surroundings,
    readonly secrets: Secrets,
  ) {}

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
    return new Chalk({ level: isTerminal && !NO_COLOR && TERM !== 'dumb' ? 1 : 0 });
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
      const message = `Cannot write the output: ${reasonOf(error)}.`;
      if (!this.followsChanges) throw usageError(message, 'Make room, or send it elsewhere.');
      this.note(`${message} The server was changed all the same.`);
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

  /** It is masked first, since a line break could hide a secret from the search. */
  private prose(text: string): string {
    const line = escapeControls(maskMessage(text, this.secrets));
    const columns = this.errorColumns ?? 0;
    const endsInCommand = commandStart(line) >= 0;
    return `${columns >= 40 && !endsInCommand ? wrapAt(columns - 2, line, '  ') : line}\n`;
  }

  private labelled(label: string, colour: (text: string) => string, text: string): string {
    return colour(label) + this.prose(`${label} ${text}`).slice(label.length);
  }

  say(sentence: string): void {
    this.writeError(this.prose(sentence));
  }

  note(sentence: string): void {
    this.writeError(this.labelled('note:', this.errorPaint.yellow, sentence));
  }

  error({ code, message, hint, details }: CliError): void {
    if (this.wantsJson) {
      const whole = [message, ...details].join('\n');
      const error = { code, exit: EXIT[code], message: whole, hint: hint ?? null, details };
      const text = JSON.stringify({ error }, (_, each) =>
        typeof each === 'string' ? maskMessage(each, this.secrets) : each,
      );
      this.writeError(`${escapeDocument(text)}\n`);
      return;
    }
    const { red, cyan } = this.errorPaint;
    const head =
      code === 'cancelled' ? this.prose(message) : this.labelled('error:', red.bold, message);
    const items = details.map((detail) => `  ${escapeControls(this.secrets.mask(detail))}\n`);
    this.writeError(head + items.join('') + (hint ? this.labelled('hint:', cyan, hint) : ''));
  }
}
