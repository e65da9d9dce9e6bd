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
