import type { ChalkInstance } from 'chalk';
import type { Secrets } from '../../core/conventions/secrets';
import type { StreamKind } from '../../core/surroundings';
import { Output } from '../output/output';
import type { Terminal } from '../terminal/keyboard';

/** The most lines that are kept, since `--verbose` adds some at every refresh. */
const MOST_LINES = 5000;

/** Keeps what a command would print on the terminal, masked and escaped, to be shown later. */
export class Transcript extends Output {
  private lines: string[] = [];

  constructor({ surroundings, words }: Terminal, secrets: Secrets) {
    super(surroundings, secrets);
    this.words = words;
  }

  override get kind(): StreamKind {
    return 'terminal';
  }

  override get columns(): number | undefined {
    return this.errorColumns;
  }

  override get paint(): ChalkInstance {
    return this.errorPaint;
  }

  override write(text: string): void {
    if (text !== '')
      this.lines = [...this.lines, ...text.replace(/\n$/, '').split('\n')].slice(-MOST_LINES);
  }

  override writeError(text: string): void {
    this.write(this.secrets.mask(text));
  }

  /** The lines since they were last taken. */
  take(): string[] {
    return this.lines.splice(0);
  }
}

/** A transcript that is wrapped for a panel of the screen. */
export class PanelTranscript extends Transcript {
  /** A panel has a margin, so what is wrapped for the whole terminal would be wrapped again. */
  override get errorColumns(): number | undefined {
    const columns = super.errorColumns;
    return columns && columns - 1;
  }

  /** A panel would break it anyway, and inside a word. */
  protected override staysWhole(): boolean {
    return false;
  }
}
