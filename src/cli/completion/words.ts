export type Quote = '' | "'" | '"';

export interface TypedLine {
  /**
   * Without their quoting. The last is the one that the text ends in, and is empty after a space.
   */
  words: string[];
  /** The quote that is still open at the end. */
  quote: Quote;
}

/** Splits a command line, finished or not, as a shell would. It expands and runs nothing. */
export function splitLine(text: string, shell: string): TypedLine {
  const escapable = { '': /./s, '"': /["$`\\\n]/, "'": shell === 'fish' ? /['\\]/ : undefined };
  const words: string[] = [];
  let word: string | undefined;
  let quote: Quote = '';
  for (let i = 0; i < text.length; i++) {
    const [char, next] = [text.charAt(i), text.charAt(i + 1)];
    if (char === '\\' && (next ? escapable[quote]?.test(next) : quote !== "'")) {
      if (next !== '\n') word = (word ?? '') + next;
      i++;
    } else if (quote ? char === quote : char === '"' || char === "'") {
      quote = quote ? '' : (char as Quote);
      word ??= '';
    } else if (quote || !' \t\n'.includes(char)) {
      word = (word ?? '') + char;
    } else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  return { words: [...words, word ?? ''], quote };
}

/** Text as bash reads it back, where this quote is open. */
export function quoteForBash(text: string, quote: Quote): string {
  if (quote === '') return text.replace(/[^\w@%+=:,./\u0080-\uffff-]/g, '\\$&');
  // Only single quotes keep history expansion from a `!`.
  const inside =
    quote === "'"
      ? text.replaceAll("'", `'\\''`)
      : text.replace(/["$`\\]/g, '\\$&').replaceAll('!', `"'!'"`);
  // Readline takes a quote at either end for the one that opens or closes the word.
  return `${inside.startsWith(quote) ? quote : ''}${inside}${inside.endsWith(quote) ? quote : ''}`;
}
