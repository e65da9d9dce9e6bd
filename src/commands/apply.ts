import { type Change, type Intent, pathOf, remove, set, type WriteOptions } from '../changes/model';
import { isMasked } from '../changes/view';
import { invalidInput, write } from '../changes/write';
import type { Context } from '../cli/context';
import { ruleFor } from '../conventions/catalogue';
import { MARKER } from '../conventions/namespaces';
import { isSecret } from '../conventions/secrets';
import { CliError, EXIT } from '../errors';
import { type Manifest, readManifests } from '../formats/manifest';
import { type PatternScope, type ScopeOptions, scopeOf } from '../formats/scope';
import { deniedRead, type Snapshot } from '../nodeget/snapshot';
import { withProgress } from '../terminal/progress';
import { plural, shorten } from '../values/text';

interface Input extends ScopeOptions, WriteOptions {
  file: string[];
  prune?: boolean;
  encoding?: string;
}

/** Shorter values from `!env` are masked under their own key only: sought everywhere, `1` would mask too much. */
const SHORTEST_SOUGHT = 8;

async function pruned(
  { out }: Context,
  { namespaces }: Manifest,
  scope: PatternScope,
  snapshot: Snapshot,
): Promise<Intent[]> {
  const [unread] = await withProgress(out, 'Reading', scope.load(snapshot, [...namespaces.keys()]));
  if (unread) throw deniedRead(`${unread}, so it cannot tell what to prune`);
  return [...namespaces].flatMap(([namespace, { keys }]) => {
    const stored = snapshot.values(namespace);
    const deletes = [...stored].flatMap(([key, value]) => {
      const stays =
        keys.has(key) ||
        key === MARKER ||
        !scope.hasKey(namespace, key) ||
        ruleFor(namespace, key)?.role ||
        isMasked(out, namespace, key, value);
      return stays ? [] : remove(namespace, key);
    });
    // A namespace that has lost its marker would go with its last key, although the files name it.
    const wouldVanish =
      keys.size === 0 && deletes.length > 0 && deletes.length === stored.size && snapshot.isComplete(namespace);
    return wouldVanish ? [set(namespace, MARKER, { value: null }), ...deletes] : deletes;
  });
}

function warnOfExposure({ out }: Context, intents: Intent[]): void {
  const exposed = intents.filter(
    (intent) => intent.op === 'set' && intent.secret && !isSecret(intent.namespace, intent.key, intent.value),
  );
  if (exposed.length === 0) return;
  out.warn(
    `Later commands will show and export what !env gives to ${shorten(exposed.map(pathOf).join(', '), 300)}. A key that ends in _token or _secret stays masked.`,
  );
}

async function converge(context: Context, input: Input, comparesOnly: boolean): Promise<Change[]> {
  const { out } = context;
  const scope = scopeOf(input);
  const manifest = await readManifests(input.file, scope, input.encoding);
  const { namespaces, faults } = manifest;
  for (const secret of manifest.secrets) if (secret.length >= SHORTEST_SOUGHT) out.hide(secret);
  const wanted = [...namespaces].flatMap(([namespace, { origin, keys }]): Intent[] =>
    keys.size > 0
      ? [...keys.values()]
      : scope.hasKey(namespace, MARKER)
        ? [{ op: 'create-namespace', namespace, origin }]
        : [],
  );
  if (wanted.length === 0 && faults.length === 0 && (input.only || input.exclude))
    out.warn('--only and --exclude leave nothing of these files.');

  try {
    // With faults in hand the server is still read, so that invalid values are reported in the same run.
    const snapshot = await context.snapshot();
    const intents = input.prune ? [...wanted, ...(await pruned(context, manifest, scope, snapshot))] : wanted;
    const risk = (changes: Change[]): string | undefined => {
      const count = changes.filter(({ op }) => op === 'delete').length;
      return count > 0 ? `prunes ${plural(count, 'key')}` : undefined;
    };
    const changes = await write(
      context,
      { intents, snapshot, create: true, problems: faults, risk, comparesOnly },
      input,
    );
    if (!comparesOnly) warnOfExposure(context, wanted);
    return changes;
  } catch (error) {
    throw faults.length > 0 && error instanceof CliError && !error.details.includes(faults[0] as string)
      ? invalidInput(faults)
      : error;
  }
}

export async function apply(context: Context, input: Input): Promise<void> {
  await converge(context, input, false);
}

export async function diff(context: Context, input: Input): Promise<number> {
  const changes = await converge(context, { ...input, dryRun: true }, true);
  return changes.length > 0 ? EXIT.drift : 0;
}
