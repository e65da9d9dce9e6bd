import { type Message, messages, type Text } from './language';
import { plural, quote } from './values/text';

/** What every part of ngkv may need to say. */
export const common = messages('common', {
  // A sentence that ends in a command has no full stop, and needs one only if another follows.
  sentences: ({ all }: { all: string[] }) =>
    all.map((each, i) => (i < all.length - 1 ? each.replace(/[^.?!:]$/, '$&.') : each)).join(' '),
  verbatim: ({ text }: { text: string }) => text,
  at: ({ place, what }: { place: string; what: string }) => `${place}: ${what}`,
  list: ({ items }: { items: string[] }) => items.join(', '),
  andMore: ({ count }: { count: number }) => `… and ${count} more`,
  didYouMean: ({ guess }: { guess: string }) => `Did you mean ${guess}?`,
  cannotRead: ({ name, reason }: { name: string; reason: string }) =>
    `Cannot read ${name}: ${reason}.`,
  addForce: 'Add --force to replace it.',
  forExample: ({ words }: { words: string }) => `For example: ${words}`,
  isVariableUnset: 'Is a shell variable unset?',
  nothingWritten: 'Nothing was written.',
  nothingChanged: 'Nothing was changed.',
  problems: ({ count }: { count: number }) => `${plural(count, 'problem')}; nothing was written.`,
  cancelled: 'Cancelled; nothing was changed.',
  nobodyToAsk: 'That needs confirmation, and there is no terminal to ask on.',
  noSuchRisk: ({ code }: { code: string }) => `There is no risk with the code ${quote(code)}.`,
  riskCodes: ({ codes }: { codes: string[] }) => `The codes are: ${codes.join(', ')}.`,
  /** The system's own words for a failure, with its code where it has one. */
  reason: ({ words }: { errno?: string; words: string }) => words.replace(/\.$/, ''),
  bug: ({ error }: { error: string }) => `ngkv ran into a bug: ${error}`,
  reportBug: 'Please report it, with what --verbose prints.',
  errorLabel: 'error:',
  hintLabel: 'hint:',
  noteLabel: 'note:',
  cannotWriteOutput: ({ reason }: { reason: string }) => `Cannot write the output: ${reason}.`,
  makeRoom: 'Make room, or send it elsewhere.',
  changedAllTheSame: 'The server was changed all the same.',
});

/** Whole sentences, one after another. */
export function sentences(...all: (Text | undefined | false)[]): Message {
  return common.sentences({ all: all.filter((each): each is Text => Boolean(each)) });
}

/** A message about a place, such as `fleet.yaml:12` or a key. */
export function at(place: Text, what: Text): Message {
  return common.at({ place, what });
}

/** Text that stands where a message does, such as a trace line or another program's words. */
export function verbatim(text: Text): Message {
  return common.verbatim({ text });
}
