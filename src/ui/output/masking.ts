import { couldBeSecret, isSecretName, MASK } from '../../core/conventions/secret-signs';
import type { Secrets } from '../../core/conventions/secrets';
import { inEnglish, type Words } from '../../core/language';
import { isContainer } from '../../core/values/json';
import { NO_COMMAND } from '../../core/values/shell';
import { escapeControls } from '../../core/values/text';
import { type Cell, Guarded, type SafeCell, styled } from '../../core/view';

/** A command that ends a message: ngkv's own, or one that runs NodeGet's installer. */
const COMMAND = /(?<=: |：)(?:ngkv|bash -c) .*/s;

/** Where the command starts in a message that ends in one; otherwise -1. */
export function commandStart(message: string): number {
  return /([?？]|--help)$/.test(message) ? -1 : message.search(COMMAND);
}

/** A message without secrets. A command with a mask in it would do something else, so it goes. */
export function maskMessage(message: string, secrets: Secrets, words = inEnglish): string {
  const start = commandStart(message);
  const isSpoilt = start >= 0 && secrets.areIn(message.slice(start));
  const masked = secrets.mask(message);
  return isSpoilt ? masked.replace(COMMAND, words(NO_COMMAND)) : masked;
}

/** A cell as it may be shown: without secrets, and without characters that a terminal acts on. */
export function safeCell(cell: Cell, secrets: Secrets, words: Words, isPiped = false): SafeCell {
  const { text, piped, colour, of } = styled(cell);
  const isHidden = of?.some(
    ({ namespace, key, value }) => value !== undefined && secrets.covers(namespace, key, value),
  );
  if (isHidden) return { text: MASK, colour: 'dim' };
  const shown = isPiped ? inEnglish(piped ?? text) : words(text);
  return { text: escapeControls(secrets.maskValue(shown)), colour };
}

/**
 * Data as it may be shown. Text under a name such as `password` is masked, whoever put it there.
 */
export function safeData(data: unknown, secrets: Secrets): unknown {
  const isSecretMember = new Map<string, boolean>();
  function hides(name: string): boolean {
    if (!isSecretMember.has(name)) isSecretMember.set(name, isSecretName(name));
    return isSecretMember.get(name) === true && secrets.areHidden;
  }

  function safe(value: unknown): unknown {
    if (typeof value === 'string') return secrets.maskValue(value);
    if (value instanceof Guarded) return safe(value.resolve(secrets));
    if (!isContainer(value)) return value;
    if (Array.isArray(value)) return value.map(safe);
    // With no prototype, a member named `__proto__` is one like any other.
    const copy: Record<string, unknown> = Object.hasOwn(value, '__proto__')
      ? Object.create(null)
      : {};
    for (const name of Object.keys(value)) {
      const member = value[name];
      const isHidden = hides(name) && couldBeSecret(member);
      copy[secrets.mask(name)] = isHidden ? MASK : safe(member);
    }
    return copy;
  }
  return safe(data);
}
