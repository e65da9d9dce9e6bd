import { Session } from '../../commands/session';
import type { Surroundings } from '../../core/surroundings';
import { byText, escapeControls, shorten } from '../../core/values/text';
import type { ConnectionOptions } from '../../state/local/connection';
import type { Output } from '../../ui/output/output';
import { type Answer, FILES, type Offer } from './model';
import { answer } from './offers';
import { positionAfter } from './position';
import { quoteForBash, splitLine } from './words';

/** An offer as a shell gets it. */
interface Shown extends Offer {
  note?: string;
}

const NOTHING: Answer = { kind: 'words', offers: [] };
const REDIRECTION = /^[\d&]?(<|>>?)$/;

/**
 * The words that ngkv itself will get, without the variables set before it and without
 * redirections.
 */
function argumentsIn(words: string[]): string[] {
  const own = words.slice(words.findIndex((word) => !/^\w+=/.test(word)) + 1);
  return own.filter((word, i) => !REDIRECTION.test(word) && !REDIRECTION.test(own[i - 1] ?? ''));
}

/**
 * The server that the line names. `~` and exported variables are filled in, as the shell will do.
 */
function connectionIn(words: string[], { env, home }: Surroundings): ConnectionOptions {
  const { given } = positionAfter(argumentsIn(words));
  const [url, context, tokenFile, caFile] = ['--url', '--context', '--token-file', '--ca-file'].map(
    (flag) =>
      given
        .get(flag)
        ?.replace(/^~(?=\/)/, home)
        .replace(/\$(?:(\w+)|\{(\w+)\})/g, (whole, bare, braced) => env[bare ?? braced] || whole),
  );
  return { url, context, tokenFile, caFile };
}

/**
 * bash replaces only the `tail` of the word, after a quote, `=` or `:`, and inserts what it is
 * given as it stands.
 */
function forBash({ kind, offers }: Answer, before: string, tail?: string): string[] {
  const replaced =
    tail !== undefined && before.endsWith(tail) ? tail : (/\S*$/.exec(before)?.[0] ?? '');
  const { words, quote } = splitLine(before.slice(0, before.length - replaced.length), 'bash');
  const kept = words.at(-1) ?? '';
  const space = kind === 'words' && offers.length === 1 && !quote ? ' ' : '';
  return offers.map(({ value }) => quoteForBash(value.slice(kept.length), quote) + space);
}

function forZsh({ value, note }: Shown): string {
  return [value.replace(/[\\:]/g, '\\$&'), note?.replaceAll('\\', '\\\\')]
    .filter(Boolean)
    .join(':');
}

function forFish({ value, note }: Shown): string {
  return note ? `${value}\t${note}` : value;
}

/**
 * The offers that fit what was typed: each once, in order, harmless on a terminal, and with no
 * secret.
 */
function fitting(offers: Offer[], typed: string, { secrets, words }: Output): Shown[] {
  const byValue = new Map<string, Shown>();
  for (const { value: stored, note: text } of offers) {
    const value = escapeControls(stored);
    if (value === '' || !value.startsWith(typed) || byValue.has(value) || secrets.areIn(stored))
      continue;
    const note = text && words(text);
    byValue.set(value, {
      value,
      note: note && !secrets.areIn(note) ? shorten(escapeControls(note), 80) : undefined,
    });
  }
  return [...byValue.values()].sort((a, b) => byText(a.value, b.value));
}

/**
 * Answers the scripts in completions/, which pass their shell's name, the line up to the cursor,
 * and the whole line. It prints the kind of answer, and then one offer to a line. Whatever goes
 * wrong, there are merely no offers.
 */
export async function complete(
  [shell = '', before = '', line = before, tail]: string[],
  output: Output,
): Promise<void> {
  const { words } = splitLine(before, shell);
  const typed = words.pop() ?? '';
  const options = connectionIn(splitLine(line, shell).words, output.surroundings);
  const session = new Session(output, { options, command: '', writes: false });
  const question = {
    ...positionAfter(argumentsIn(words)),
    session,
    typed,
    showsNotes: shell !== 'bash',
  };
  const found = REDIRECTION.test(words.at(-1) ?? '')
    ? FILES
    : await answer(question).catch(() => NOTHING);
  const { kind } = found;
  const offers = fitting(found.offers, typed, output);
  const lines =
    shell === 'bash'
      ? forBash({ kind, offers }, before, tail)
      : offers.map(shell === 'zsh' ? forZsh : forFish);
  output.write(`${[kind, ...lines].join('\n')}\n`);
  await session.close();
}
