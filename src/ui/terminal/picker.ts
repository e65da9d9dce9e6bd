import type { Key } from 'node:readline';
import { createPrompt, useMemo, useState } from '@inquirer/core';
import { ask, type Screen, setLine, useKeys } from './keyboard';
import { msg } from './messages';
import { cutTo, roomIn } from './width';

export interface Choice<T> {
  name: string;
  value: T;
}

interface Picker<T> extends Screen {
  message: string;
  choicesFor(term: string): Choice<T>[];
}

/** -1 for a key that means up, 1 for down, else 0. */
export function stepOf({ name, shift, ctrl }: Key): number {
  if (name === 'up' || (name === 'tab' && shift) || (name === 'p' && ctrl)) return -1;
  return name === 'down' || name === 'tab' || (name === 'n' && ctrl) ? 1 : 0;
}

export function clamp(index: number, count: number): number {
  return Math.max(0, Math.min(index, count - 1));
}

/** Where a window of `size` items starts, so that the active one is in its middle if it can be. */
export function windowStart(active: number, count: number, size: number): number {
  return clamp(active - Math.floor(size / 2), count - size + 1);
}

export function choiceLines(
  choices: Choice<unknown>[],
  active: number,
  size: number,
  { paint, surroundings, words }: Screen,
  indent = '',
): string[] {
  if (choices.length === 0) return [paint.red(`${indent}  ${words(msg.nothingMatches)}`)];
  const start = windowStart(active, choices.length, size);
  return choices.slice(start, start + size).map(({ name }, i) => {
    const line = cutTo(
      roomIn(surroundings.stderr).columns,
      `${indent}${start + i === active ? '❯' : ' '} ${name}`,
    );
    return start + i === active ? paint.cyan(line) : line;
  });
}

/**
 * inquirer's own search ignores an Enter that comes straight after the text, as it does when
 * pasted.
 */
const picker = createPrompt<unknown, Picker<unknown>>((config, done) => {
  const { message, choicesFor, paint } = config;
  const room = roomIn(config.surroundings.stderr);
  const [term, setTerm] = useState('');
  const [active, setActive] = useState(0);
  const choices = useMemo(() => choicesFor(term.trim()), [term]);
  const size = Math.max(1, Math.min(12, room.rows - 3));
  useKeys('', (key, editor) => {
    const step =
      stepOf(key) || (key.name === 'pagedown' ? size : key.name === 'pageup' ? -size : 0);
    const choice = choices[active];
    if (key.name === 'return' && choice) {
      done(choice.value);
      return true;
    }
    if (step || key.name === 'return' || key.name === 'nothing') setLine(editor, term);
    setActive(editor.line === term ? clamp(active + step, choices.length) : 0);
    setTerm(editor.line);
    return false;
  });
  const help = `${Math.min(active + 1, choices.length)}/${choices.length} · ${config.words(msg.pickerKeys)}`;
  return [
    `${paint.blue('?')} ${paint.bold(message)} ${term}`,
    [
      ...choiceLines(choices, active, size, config),
      paint.dim(cutTo(room.columns, `  ${help}`)),
    ].join('\n'),
  ];
});

/** A list to search and choose from, which leaves nothing on the screen. */
export function pick<T>(config: Picker<T>): Promise<T> {
  return ask(config.surroundings, (options) =>
    picker(config, { ...options, clearPromptOnDone: true }),
  ) as Promise<T>;
}
