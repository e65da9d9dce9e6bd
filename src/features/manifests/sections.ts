import { isUuid } from '../../core/conventions/namespaces';
import { usageError } from '../../core/errors';
import { type KeyScope, type ScopeOptions, scopeOf } from '../../plan/scope';
import { msg } from './messages';
import type { YamlNode } from './yaml-nodes';

export const MANIFEST_VERSION = 1;
export const SECTIONS = [
  'version',
  'namespaces',
  'verbatim',
  'delete',
  'server',
  'prune',
  'deleted_agents',
  '$schema',
];
/** A document must have one of these. An overlay may do no more than name its server. */
export const MAIN_SECTIONS = ['namespaces', 'verbatim', 'delete', 'server'];
export const DELETE_TAG = '!delete';
/** A section of the user's own, to hold anchors. */
export const OWN_SECTION = /^x-/;

function textsOf(node: YamlNode, section: string): string[] {
  const items = node.kind === 'list' ? node.items : [node];
  return items.map((item) => {
    if (item.kind === 'scalar' && !item.tag) return item.text;
    throw usageError(msg.notStrings({ section }));
  });
}

/** The `prune` section: the part of its namespaces that a document speaks for. */
export function readPruneSection(node: YamlNode): KeyScope {
  if (node.kind !== 'map') throw usageError(msg.pruneNotMap);
  const patterns: ScopeOptions = {};
  for (const { key, value } of node.entries) {
    if (key !== 'only' && key !== 'exclude') throw usageError(msg.notInPrune({ member: key }));
    patterns[key] = textsOf(value, key);
  }
  return scopeOf(patterns);
}

export function readDeletedAgents(node: YamlNode): string[] {
  const uuids = textsOf(node, 'deleted_agents');
  if (uuids.every(isUuid)) return uuids;
  throw usageError(msg.notUuids);
}
