import { isUuid } from '../../core/conventions/namespaces';
import { usageError } from '../../core/errors';
import { quote } from '../../core/values/text';
import { type KeyScope, type ScopeOptions, scopeOf } from '../../plan/scope';
import type { YamlNode } from './yaml-nodes';

export const MANIFEST_VERSION = 1;
export const SECTIONS = ['version', 'namespaces', 'verbatim', 'prune', 'deleted_agents', '$schema'];
/** A section of the user's own, to hold anchors. */
export const OWN_SECTION = /^x-/;

function textsOf(node: YamlNode, what: string): string[] {
  const items = node.kind === 'list' ? node.items : [node];
  return items.map((item) => {
    if (item.kind === 'scalar' && !item.tag) return item.text;
    throw usageError(`${what} must be a list of texts.`);
  });
}

/** The `prune` section: the part of its namespaces that a document speaks for. */
export function readPruneSection(node: YamlNode): KeyScope {
  if (node.kind !== 'map') throw usageError('prune must be a map of `only` and `exclude`.');
  const patterns: ScopeOptions = {};
  for (const { key, value } of node.entries) {
    if (key !== 'only' && key !== 'exclude')
      throw usageError(`prune takes \`only\` and \`exclude\`, and not ${quote(key)}.`);
    patterns[key] = textsOf(value, key);
  }
  return scopeOf(patterns);
}

export function readDeletedAgents(node: YamlNode): string[] {
  const uuids = textsOf(node, 'deleted_agents');
  if (uuids.every(isUuid)) return uuids;
  throw usageError('deleted_agents must be a list of UUIDs.');
}
