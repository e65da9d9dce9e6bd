import { emitKeypressEvents, type Interface, type Key } from 'node:readline';

export interface Press {
  /** A character as it was typed, `ctrl-c`, a name such as `up` or `return`, or `paste`. */
  name: string;
  /** What it adds to a line of text. */
  text: string;
  /** It came on its own, as a typed key does, and not in a burst with others. */
  isAlone: boolean;
  key: Key;
}

const ESCAPE = '\x1b';
const CONTROLS = /\p{Cc}+/gu;

/** Esc and a key straight after it look like Alt with that key. Only the shells' word keys are that. */
function pressesOf(key: Key, isAlone: boolean): Press[] {
  const [first, second = '', ...more] = key.sequence ?? '';
  if (first !== ESCAPE || more.length > 0 || !/[^bfd\x7f]/.test(second))
    return [pressOf(key, isAlone)];
  const esc = { name: 'escape', sequence: ESCAPE };
  return [esc, { ...key, sequence: second, meta: false }].map((each) => pressOf(each, false));
}

function pressOf(key: Key, isAlone: boolean): Press {
  const { name = '', sequence = '', ctrl, meta } = key;
  if (name !== 'escape' && meta) return { name: 'alt', text: '', isAlone, key: {} };
  if (sequence.search(CONTROLS) < 0) return { name: sequence, text: sequence, isAlone, key };
  return { name: ctrl ? `ctrl-${name}` : name, text: '', isAlone, key };
}

/**
 * Hands on each key, and all of a bracketed paste as one. Returns a function that stops the
 * listening.
 */
export function listenForKeys(
  stdin: NodeJS.ReadStream,
  onPress: (press: Press) => void,
): () => void {
  let isAlone = false;
  let pasted: string | undefined;
  function onData(chunk: Buffer): void {
    isAlone = chunk.length === 1;
  }
  function onKey(_: unknown, key: Key): void {
    if (key.name === 'paste-start') pasted = '';
    else if (pasted === undefined || (isAlone && key.ctrl && key.name === 'c'))
      pressesOf(key, isAlone).forEach(onPress);
    else if (key.name !== 'paste-end') pasted += key.sequence;
    else {
      const text = pasted.replace(/[\r\n]+$/, '').replace(CONTROLS, ' ');
      pasted = undefined;
      onPress({ name: 'paste', text, isAlone: false, key: {} });
    }
  }
  emitKeypressEvents(stdin, { escapeCodeTimeout: 50 } as unknown as Interface);
  stdin.on('data', onData).on('keypress', onKey);
  return () => void stdin.off('data', onData).off('keypress', onKey);
}
