import { emitKeypressEvents, type Interface, type Key } from 'node:readline';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { useEffect, useKeypress } from '@inquirer/core';
import type { ChalkInstance } from 'chalk';
import { cancelled } from '../../core/errors';
import type { Words } from '../../core/language';
import type { Surroundings } from '../../core/surroundings';

/** The line editor that inquirer puts behind a prompt. */
export interface LineEditor {
  line: string;
  cursor: number;
}

/** Keys that came while no prompt of ours was listening. inquirer would drop them. */
const typedAhead: [text: string | undefined, key: Key][] = [];
let listening = false;
let previous: string | undefined;

/** Keys that answered a question, or came too early for it, are not for a form that follows. */
export function dropTypedAhead(): void {
  typedAhead.length = 0;
}

export function setLine(editor: LineEditor, text: string): void {
  editor.line = text;
  editor.cursor = text.length;
}

/**
 * inquirer's `useKeypress`, for a prompt that loses no key however fast they come. The line starts
 * as `initial`. `onKey` returns true once the prompt is answered; later keys are kept for the next
 * prompt.
 */
export function useKeys(initial: string, onKey: (key: Key, editor: LineEditor) => boolean): void {
  useKeypress((key, editor) => {
    if (!listening) return;
    // A pasted CRLF is one Enter, though readline empties its line for each half.
    const name = key.name !== 'enter' ? key.name : previous === 'return' ? 'nothing' : 'return';
    previous = key.name;
    listening = !onKey({ ...key, name }, editor as never);
  });
  useEffect((editor) => {
    setLine(editor as never, initial);
    queueMicrotask(() => {
      listening = true;
      for (const press of typedAhead.splice(0)) editor.input.emit('keypress', ...press);
    });
  }, []);
}

/**
 * Takes in the keys that are waiting, so that they are kept for a form, and never answer a question
 * not yet shown.
 */
async function readWaitingKeys(stdin: NodeJS.ReadStream): Promise<void> {
  // With a decoder of our own Esc is quick, and readline does not move pasted text to the end of
  // the line.
  emitKeypressEvents(stdin, { escapeCodeTimeout: 100 } as unknown as Interface);
  stdin.setRawMode(true).resume();
  // Only the second turn of the event loop is sure to come after a read.
  await nextTurn();
  await nextTurn();
}

/** Runs a prompt on stderr. Ctrl-C and Ctrl-D cancel the command, whatever is on the line. */
export async function ask<T>(
  { stdin, stderr, onSignal }: Surroundings,
  prompt: (options: {
    input: NodeJS.ReadStream;
    output: NodeJS.WriteStream;
    signal: AbortSignal;
  }) => Promise<T>,
): Promise<T> {
  const ending = new AbortController();
  const watch = (text: string | undefined, key: Key): void => {
    if (key.ctrl && (key.name === 'c' || key.name === 'd')) ending.abort();
    else if (!listening) typedAhead.push([text, key]);
  };
  // After Ctrl-Z, readline leaves the input paused, and the program would end with nothing to wait
  // for.
  const resume = (): void => void setImmediate(() => stdin.resume());
  stdin.on('keypress', watch);
  const stopResuming = onSignal('SIGCONT', resume);
  try {
    await readWaitingKeys(stdin);
    if (ending.signal.aborted) throw cancelled();
    const answer = await prompt({ input: stdin, output: stderr, signal: ending.signal });
    if (ending.signal.aborted) throw cancelled();
    return answer;
  } catch (error) {
    throw /^(Exit|Abort)PromptError$/.test((error as Error).name) ? cancelled() : error;
  } finally {
    listening = false;
    stdin.off('keypress', watch).setRawMode(false).pause();
    stopResuming();
  }
}

/** What a prompt of our own is drawn with. */
export interface Terminal {
  surroundings: Surroundings;
  paint: ChalkInstance;
  words: Words;
}
