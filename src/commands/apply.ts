import { type Change, type Intent, pathOf, remove, set, type WriteOptions } from '../changes/model';
import { readFor } from '../changes/read';
import { type Request, write } from '../changes/write';
import type { Context } from '../cli/context';
import { ruleFor } from '../conventions/catalogue';
import { MARKER } from '../conventions/namespaces';
import { isSecret } from '../conventions/secrets';
import { CliError, EXIT, invalidInput } from '../errors';
import { type Manifest, readManifests } from '../manifests/manifest';
import { type PatternScope, type ScopeOptions, scopeOf } from '../manifests/scope';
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
        out.isSecret(namespace, key, value);
      return stays ? [] : remove(namespace, key);
    });
    // A namespace that has lost its marker would go with its last key, although the files name it.
    const wouldVanish =
      keys.size === 0 &&
      deletes.length > 0 &&
      deletes.length === stored.size &&
      snapshot.isComplete(namespace);
    return wouldVanish ? [set(namespace, MARKER, { value: null }), ...deletes] : deletes;
  });
}

function pruning(changes: Change[]): string | undefined {
  const count = changes.filter(({ op }) => op === 'delete').length;
  return count > 0 ? `prunes ${plural(count, 'key')}` : undefined;
}

function warnOfExposure({ out }: Context, intents: Intent[]): void {
  const exposed = intents.filter(
    (intent) =>
      intent.op === 'set' && intent.secret && !isSecret(intent.namespace, intent.key, intent.value),
  );
  if (exposed.length === 0) return;
  out.warn(
    `Later commands will show and export what !env gives to ${shorten(exposed.map(pathOf).join(', '), 300)}. A key that ends in _token or _secret stays masked.`,
  );
}

async function converge(context: Context, input: Input, comparesOnly: boolean): Promise<Change[]> {
  const { out } = context;
  const scope = scopeOf(input);
  const manifest = await readManifests(input.file, scope, {
    surroundings: context.surroundings,
    encoding: input.encoding,
  });
  const { namespaces, problems } = manifest;
  for (const secret of manifest.secrets) if (secret.length >= SHORTEST_SOUGHT) out.hide(secret);
  const wanted = [...namespaces].flatMap(([namespace, { origin, keys }]): Intent[] =>
    keys.size > 0
      ? [...keys.values()]
      : scope.hasKey(namespace, MARKER)
        ? [{ op: 'create-namespace', namespace, origin }]
        : [],
  );
  if (
    input.only &&
    problems.length === 0 &&
    (input.prune ? namespaces.size : wanted.length) === 0
  ) {
    throw new CliError(
      'not-found',
      'Nothing in these files matches --only.',
      'A pattern is NS or NS/KEY, and an agent goes by its UUID.',
    );
  }

  async function read(): Promise<Pick<Request, 'intents' | 'snapshot'>> {
    const snapshot = await context.snapshot();
    const intents = input.prune
      ? [...wanted, ...(await pruned(context, manifest, scope, snapshot))]
      : wanted;
    // `write` reads this too, but a failure there would hide the problems.
    if (problems.length > 0) await withProgress(out, 'Reading', readFor(intents, snapshot));
    return { intents, snapshot };
  }
  // With problems in hand the server is still read, if it can be, so that invalid values are reported in the same run.
  const request = await read().catch((error) => {
    throw problems.length > 0 && error instanceof CliError ? invalidInput(problems) : error;
  });
  const changes = await write(
    context,
    { ...request, create: true, problems, risk: pruning, comparesOnly },
    input,
  );
  if (!comparesOnly) warnOfExposure(context, wanted);
  return changes;
}

export async function apply(context: Context, input: Input): Promise<void> {
  await converge(context, input, false);
}

export async function diff(context: Context, input: Input): Promise<number> {
  const changes = await converge(context, { ...input, dryRun: true }, true);
  return changes.length > 0 ? EXIT.drift : 0;
}
