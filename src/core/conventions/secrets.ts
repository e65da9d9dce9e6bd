import { asInJson, isContainer, type Json } from '../values/json';
import { asInShell } from '../values/shell';
import { asPattern } from '../values/text';
import { isDocumentWithSecret, isSecret, MASK, maskShapes } from './secret-signs';

/**
 * Whether any text in the value passes the test: a string, a member's name or a number's digits.
 */
function someText(value: Json, test: (text: string) => boolean): boolean {
  if (!isContainer(value)) return test(String(value));
  // Plain loops leave no garbage, of which a large document would make ten times its size.
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) if (someText(value[i] as Json, test)) return true;
    return false;
  }
  for (const name in value) if (test(name) || someText(value[name] as Json, test)) return true;
  return false;
}

function matchesAny(text: string, patterns: RegExp[]): boolean {
  return patterns.some((pattern) => text.search(pattern) >= 0);
}

/**
 * A connection's token, as what may be sought in any text and, if that is not enough, its password.
 */
export interface OwnSecret {
  /** The secret half; the whole token where that half could stand in ordinary text by chance. */
  text: string;
  /** Finds a short or all-digit password as a word of its own. */
  weak?: { password: string; pattern: RegExp };
}

export function ownSecret(token: string): OwnSecret {
  const password = token.slice(token.search(token.includes(':') ? /:/ : /\|/) + 1);
  if (password.length >= 12 && /\D/.test(password)) return { text: password };
  if (password === '') return { text: token };
  const literal = asPattern(password);
  // A word of a few characters is in too many texts to mean anything, unless it is all of one.
  const isCommon = password.length < (/\d/.test(password) ? 4 : 6);
  const source = isCommon ? `^${literal}$` : `(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])`;
  return { text: token, weak: { password, pattern: new RegExp(source, 'g') } };
}

/**
 * What one run must not show: whatever is a secret anywhere, and those that it has been told of.
 */
export class Secrets {
  /** False for a command that was asked to show them. */
  readonly areHidden: boolean = true;
  private readonly texts: string[] = [];
  private readonly passwords: RegExp[] = [];

  /** From now on this text is masked wherever it stands, and a value that holds it is secret. */
  hide(secret: string): void {
    const forms = [
      secret,
      asInJson(secret),
      asInShell(secret),
      encodeURIComponent(secret.toWellFormed()),
    ];
    for (const form of forms) if (!this.texts.includes(form)) this.texts.push(form);
  }

  hideToken(token: string): void {
    const { text, weak } = ownSecret(token);
    this.hide(text);
    if (weak) this.passwords.push(weak.pattern);
  }

  mask(text: string): string {
    let masked = text;
    for (const secret of this.texts)
      if (masked.includes(secret)) masked = masked.replaceAll(secret, MASK);
    return maskShapes(masked);
  }

  /** The same for text that may be all of a stored value. */
  maskValue(text: string): string {
    return isDocumentWithSecret(text) ? MASK : this.mask(text);
  }

  /** Whether a name or a message has anything in it that `mask` would take out. */
  areIn(text: string): boolean {
    return this.mask(text) !== text;
  }

  /** Whether the value holds a secret that this run was told of, such as the connection's own. */
  areKnownIn(value: Json): boolean {
    const { texts, passwords } = this;
    return someText(value, (text) => {
      for (let i = 0; i < texts.length; i++) if (text.includes(texts[i] as string)) return true;
      return passwords.length > 0 && matchesAny(text, passwords);
    });
  }

  /** Whether a key's value may be shown only on request. */
  covers(namespace: string, key: string, value: Json | undefined): boolean {
    return isSecret(namespace, key, value) || (value !== undefined && this.areKnownIn(value));
  }
}

/** For a command that was asked to show secrets. */
export class NoSecrets extends Secrets {
  override readonly areHidden = false;

  override mask(text: string): string {
    return text;
  }

  override maskValue(text: string): string {
    return text;
  }

  override covers(): boolean {
    return false;
  }
}
