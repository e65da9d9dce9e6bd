import { CliError } from '../core/errors';
import type { Message, Text } from '../core/language';
import { ngkvCommand } from '../core/values/shell';
import { msg } from './messages';

/** `sentence` is whole, as in "This token may not list namespaces." */
export function deniedRead(sentence: Message, details?: readonly Text[]): CliError {
  return new CliError('denied', sentence, msg.seePermissions, details);
}

export class NoSuchNamespace extends CliError {
  constructor(
    readonly namespace: string,
    hint: Message = msg.listNamespaces,
  ) {
    super('not-found', msg.noSuchNamespace({ namespace }), hint);
  }
}

export function noSuchKey(namespace: string, key: string): CliError {
  const hint = msg.listKeys({ command: ngkvCommand('key list', [namespace]) });
  return new CliError('not-found', msg.noSuchKey({ namespace, key }), hint);
}

export function undecodableKey(namespace: string, key: string): CliError {
  const hint = msg.replaceOrDelete({ command: ngkvCommand('key del', [namespace, key]) });
  return new CliError('server', msg.undecodable({ namespace, key }), hint);
}
