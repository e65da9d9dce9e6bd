import { CliError } from '../core/errors';
import type { Text } from '../core/language';
import { quote, shellCommand, showName, showPath } from '../core/values/text';

export function deniedRead(what: string, details?: string[]): CliError {
  return new CliError(
    'denied',
    `This token may not read ${what}.`,
    'See what it may do: ngkv status',
    details,
  );
}

export class NoSuchNamespace extends CliError {
  constructor(
    readonly namespace: string,
    hint: Text = 'List them: ngkv ns list',
  ) {
    super('not-found', `There is no namespace ${quote(namespace)}.`, hint);
  }
}

export function noSuchKey(namespace: string, key: string): CliError {
  const hint = `List the keys: ${shellCommand('ngkv', 'key', 'list', namespace)}`;
  return new CliError(
    'not-found',
    `There is no key ${quote(key)} in ${showName(namespace)}.`,
    hint,
  );
}

export function undecodableKey(namespace: string, key: string): CliError {
  return new CliError(
    'server',
    `${showPath(namespace, key)} holds a number too large for the server to read back from its database.`,
    `Give it another value, or delete it: ${shellCommand('ngkv', 'key', 'del', namespace, key)}`,
  );
}
