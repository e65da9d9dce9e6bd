import { usageError } from '../../core/errors';
import type { Environment } from '../../core/surroundings';
import { entryOf } from '../../core/values/collections';
import type { KeyScope } from '../../plan/scope';
import { loadManifestFiles, type ManifestFile, type Source } from './files';
import { type Manifest, namespaceIn, readMerged } from './manifest';
import { msg } from './messages';
import { serverProblems } from './servers';

/** The base files, and then the files of each `--overlay`. A later layer's key replaces an earlier one's. */
export type Layers = [ManifestFile[], ...ManifestFile[][]];

export async function loadLayers(
  paths: string[],
  overlays: string[] = [],
  source: Source,
): Promise<Layers> {
  const layers: Layers = [await loadManifestFiles(paths, source)];
  const base = new Set(layers[0].map(({ path }) => path));
  for (const path of overlays) {
    const files = await loadManifestFiles([path], source);
    // Whatever took it into the base has probably taken the other servers' overlays too.
    const twice = files.find((file) => base.has(file.path));
    if (twice) throw usageError(msg.overlayInBase({ file: twice.name }), msg.moveOverlays);
    layers.push(files);
  }
  return layers;
}

/** Changes `base`, so that it asks for what the overlay does wherever that has a key. */
function layOver(base: Manifest, overlay: Manifest): Manifest {
  for (const { namespace, key } of overlay.unset) {
    base.namespaces.get(namespace)?.keys.delete(key);
    base.namespaces.get(namespace)?.deletes.delete(key);
  }
  for (const [name, over] of overlay.namespaces) {
    const { keys, deletes } = namespaceIn(base, name, over);
    for (const [key, value] of over.keys) {
      keys.set(key, value);
      deletes.delete(key);
    }
    for (const [key, origin] of over.deletes) {
      deletes.set(key, origin);
      keys.delete(key);
    }
  }
  for (const [name, limits] of overlay.pruneLimits)
    entryOf(base.pruneLimits, name, () => []).push(...limits);
  return {
    ...base,
    deletedAgents: [...base.deletedAgents, ...overlay.deletedAgents],
    problems: [...base.problems, ...overlay.problems],
    unset: [...base.unset, ...overlay.unset],
    secrets: [...base.secrets, ...overlay.secrets],
  };
}

/**
 * What the layers ask for, and everything that is wrong with them. Values are not yet validated.
 * Without `env`, no variable is read, and `!env NAME` gives the text `$NAME`.
 */
export function manifestOf(layers: Layers, scope: KeyScope, env?: Environment): Manifest {
  const above: Manifest[] = [];
  const isReplaced = (namespace: string, key: string): boolean =>
    above.some(({ namespaces, unset }) => {
      const { keys, deletes } = namespaces.get(namespace) ?? {};
      const isUnset = unset.some((each) => each.key === key && each.namespace === namespace);
      return keys?.has(key) || deletes?.has(key) || isUnset;
    });
  // From the top down, so that a key knows that it is replaced before it asks for a variable.
  for (const files of layers.toReversed())
    above.unshift(readMerged(files, { scope, env, isReplaced }));
  const manifest = above.reduce(layOver);
  manifest.problems.push(...serverProblems(layers.flat()));
  return manifest;
}
