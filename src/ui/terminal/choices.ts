import type { Key } from 'node:readline';
import type { Terminal } from './keyboard';
import { msg } from './messages';
import { cutTo, type Room } from './width';

export interface Choice<T> {
  name: string;
  value: T;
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
  { paint, room, words }: Omit<Terminal, 'surroundings'> & { room: Room },
  indent = '',
): string[] {
  if (choices.length === 0) return [paint.red(`${indent}  ${words(msg.nothingMatches)}`)];
  const start = windowStart(active, choices.length, size);
  return choices.slice(start, start + size).map(({ name }, i) => {
    const line = cutTo(room.columns, `${indent}${start + i === active ? '❯' : ' '} ${name}`);
    return start + i === active ? paint.cyan(line) : line;
  });
}
