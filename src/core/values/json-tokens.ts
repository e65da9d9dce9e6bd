/** The offset after the string whose text starts at `from`. */
function endOfString(text: string, from: number): number {
  for (let at = text.indexOf('"', from); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  return text.length;
}

/** Visits what `pattern` finds outside the strings of a JSON text, and each string as `"`. */
export function eachToken(
  text: string,
  pattern: RegExp,
  visit: (token: string, offset: number) => void,
): void {
  const finder = new RegExp(`"|${pattern.source}`, 'g');
  for (let found = finder.exec(text); found; found = finder.exec(text)) {
    if (found[0] === '"') finder.lastIndex = endOfString(text, finder.lastIndex);
    visit(found[0], found.index);
  }
}
