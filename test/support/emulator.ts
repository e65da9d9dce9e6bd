import { Terminal } from '@xterm/headless';

/** xterm's own table is from before emoji were two columns wide. */
function wcwidth(code: number): 0 | 1 | 2 {
  const char = String.fromCodePoint(code);
  if (/\p{M}/u.test(char)) return 0;
  return /[\p{Script=Han}\u3000-\u3029\uff01-\uff60]|(?!\p{Regional_Indicator})\p{Emoji_Presentation}/u.test(
    char,
  )
    ? 2
    : 1;
}

/** The width, and whether the character joins the one before, packed as xterm wants them. */
function charProperties(code: number, preceding: number): number {
  return wcwidth(code) === 0 ? preceding | 1 : wcwidth(code) << 1;
}

/** A terminal in memory, which shows what is written to it as a real one would. */
export function emulator(size: { cols: number; rows: number }): Terminal {
  const terminal = new Terminal({ ...size, allowProposedApi: true });
  terminal.unicode.register({ version: 'emoji', wcwidth, charProperties });
  terminal.unicode.activeVersion = 'emoji';
  return terminal;
}
