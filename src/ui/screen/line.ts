import type { Press } from './keys';

/** A line that is being typed, as the text before its cursor and the text after it. */
export interface TypedLine {
  before: string;
  after: string;
}

let segmenter: Intl.Segmenter | undefined;

/** The character, as a reader sees it, that this index is in. */
function characterAt(text: string, index: number): string {
  segmenter ??= new Intl.Segmenter();
  return segmenter.segment(text).containing(index)?.segment ?? '';
}

export function lineWith(text: string): TypedLine {
  return { before: text, after: '' };
}

export function textOf({ before, after }: TypedLine): string {
  return before + after;
}

/** The line after a key, with the editing keys that shells have. */
export function edited({ before, after }: TypedLine, { name, text }: Press): TypedLine {
  switch (name) {
    case 'backspace':
    case 'left': {
      const last = characterAt(before, before.length - 1);
      const rest = before.slice(0, before.length - last.length);
      return { before: rest, after: name === 'left' ? last + after : after };
    }
    case 'delete':
    case 'right': {
      const next = characterAt(after, 0);
      return { before: name === 'right' ? before + next : before, after: after.slice(next.length) };
    }
    case 'home':
    case 'ctrl-a':
      return { before: '', after: before + after };
    case 'end':
    case 'ctrl-e':
      return lineWith(before + after);
    case 'ctrl-u':
      return { before: '', after };
    case 'ctrl-k':
      return lineWith(before);
    case 'ctrl-w':
      return { before: before.trimEnd().replace(/(?<!\S)\S+$/, ''), after };
    default:
      return { before: before + text, after };
  }
}
