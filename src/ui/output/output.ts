import { Chalk, type ChalkInstance } from 'chalk';
import type { Secrets } from '../../core/conventions/secrets';
import { type CliError, EXIT, errnoOf, reasonOf, usageError } from '../../core/errors';
import type { Surroundings } from '../../core/surroundings';
import { escapeControls, escapeDocument, wrapAt } from '../../core/values/text';

/** The two streams. Data goes to stdout and everything else to stderr, which is always masked. */
export class Output {
  wantsJson = false;
  /** The server has been changed, so the exit code must tell of that even if the report is lost. */
  followsChanges = false;
  private readonly closing = new AbortController();
  private knownKind?: 'terminal' | 'pipe' | 'file';
  private watched = new Set<NodeJS.WriteStream>();

  constructor(
    readonly surroundings: Surroundings,
    readonly secrets: Secrets,
  ) {}

  /** Aborted when the reader of stdout has gone. */
  get closed(): AbortSignal {
    return this.closing.signal;
  }

  /** What stdout leads to. */
  get kind(): 'terminal' | 'pipe' | 'file' {
    this.knownKind ??= this.surroundings.stdoutKind();
    return this.knownKind;
  }

  private paintFor(isTerminal: boolean): ChalkInstance {
    const { NO_COLOR, TERM } = this.surroundings.env;
    return new Chalk({ level: isTerminal && !NO_COLOR && TERM !== 'dumb' ? 1 : 0 });
  }

  get paint(): ChalkInstance {
    return this.paintFor(this.kind === 'terminal');
  }

  get errorPaint(): ChalkInstance {
    return this.paintFor(Boolean(this.surroundings.stderr.isTTY));
  }

  private send(
    stream: NodeJS.WriteStream,
    text: string,
    onError: () => void,
    onSent?: (error?: Error | null) => void,
  ): void {
    if (!this.watched.has(stream)) this.watched.add(stream.on('error', onError));
    stream.write(text, onSent);
  }

  private writeToFile(text: string): void {
    try {
      this.surroundings.writeToFile(text);
    } catch (error) {
      if (errnoOf(error) === 'EBADF') return;
      const message = `Cannot write the output: ${reasonOf(error)}.`;
      if (!this.followsChanges) throw usageError(message, 'Make room, or send it elsewhere.');
      this.note(`${message} The changes stand; only their report is lost.`);
      this.closing.abort();
    }
  }

  /** Text for stdout that is already masked and escaped. */
  write(text: string): void {
    if (this.closed.aborted || text === '') return;
    if (this.kind === 'file') this.writeToFile(text);
    else this.send(this.surroundings.stdout, text, () => this.closing.abort());
  }

  /** The same, but it waits until the text has left, so that a slow reader never fills the memory. */
  async writeAndWait(text: string): Promise<void> {
    if (this.closed.aborted || this.kind === 'file') return this.write(text);
    await new Promise<void>((done) => {
      const stop = (): void => {
        this.closing.abort();
        done();
      };
      this.send(this.surroundings.stdout, text, stop, (error) => (error ? stop() : done()));
    });
  }

  /** Text for stderr that is already escaped. A closed stderr must not stop a write half-way. */
  writeError(text: string): void {
    this.send(this.surroundings.stderr, this.secrets.mask(text), () => {});
  }

  /** It is masked first, since a line break could hide a secret from the search. */
  private prose(text: string): string {
    const line = escapeControls(this.secrets.mask(text));
    const { isTTY, columns } = this.surroundings.stderr;
    const endsInCommand = /: ngkv /.test(line) && !/(\?|--help)$/.test(line);
    return `${isTTY && columns >= 40 && !endsInCommand ? wrapAt(columns - 2, line, '  ') : line}\n`;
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
        typeof each === 'string' ? this.secrets.mask(each) : each,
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
