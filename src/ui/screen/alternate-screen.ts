import type { Surroundings } from '../../core/surroundings';

/** All that the terminal shows at one moment. No line is wider than it. */
export interface Frame {
  lines: string[];
  /** Where text is being typed. Otherwise the cursor is hidden. */
  cursor?: { row: number; column: number };
}

const CSI = '\x1b[';
/** The alternate screen, without wrapping, and with pasted text marked as such. */
const TAKE = `${CSI}?1049h${CSI}?7l${CSI}?2004h`;
const GIVE_BACK = `${CSI}?2004l${CSI}?7h${CSI}?25h${CSI}?1049l`;
/** Terminals that know these show all that stands between them at once. */
const [BEGIN, END] = [`${CSI}?2026h`, `${CSI}?2026l`];

/** Terminals disagree on the width of these. */
const UNCERTAIN = /[\p{Extended_Pictographic}\p{Regional_Indicator}\p{M}]/u;

/** What must follow this text, so that the next starts in this column on every terminal. */
export function realign(text: string, column: number): string {
  return UNCERTAIN.test(text) ? `${CSI}${column + 1}G` : '';
}

/** The whole terminal, of which only the lines that changed are drawn again. */
export class AlternateScreen {
  private shown: string[] = [];
  private cursor = '';
  private isTaken = false;

  constructor(private readonly surroundings: Surroundings) {}

  take(): void {
    const { stdin, stderr } = this.surroundings;
    // After a stop the shell has reset the mode, and the runtime would not set the same one twice.
    stdin.setRawMode(false).setRawMode(true).resume();
    if (!this.isTaken) stderr.write(TAKE);
    this.isTaken = true;
    this.forget();
  }

  giveBack(): void {
    if (!this.isTaken) return;
    this.isTaken = false;
    const { stdin, stderr } = this.surroundings;
    try {
      stderr.write(GIVE_BACK);
      stdin.setRawMode(false).pause();
    } catch {
      // The terminal has hung up.
    }
  }

  /** The next frame is drawn in full. */
  forget(): void {
    this.shown = [];
    this.cursor = '';
  }

  draw({ lines, cursor }: Frame): void {
    if (!this.isTaken) return;
    const changed = lines
      .map((line, row) => {
        if (line === this.shown[row]) return '';
        // A line is overwritten, since erasing it first could flicker. But `realign` may skip cells.
        return `${CSI}${row + 1}H${UNCERTAIN.test(line) ? `${CSI}K` : ''}${line}${CSI}m${CSI}K`;
      })
      .join('');
    const placed = cursor ? `${CSI}${cursor.row + 1};${cursor.column + 1}H${CSI}?25h` : ' ';
    if (changed === '' && placed === this.cursor) return;
    this.surroundings.stderr.write(`${BEGIN}${CSI}?25l${changed}${placed.trim()}${END}`);
    this.shown = lines;
    this.cursor = placed;
  }
}
