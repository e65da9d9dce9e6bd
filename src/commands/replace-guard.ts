import { isUuid } from '../core/conventions/namespaces';
import { CliError, Declined, nobodyToAsk } from '../core/errors';
import type { Json } from '../core/values/json';
import { plural } from '../core/values/text';
import type { KeyScope } from '../plan/scope';
import type { Session } from './session';

/** What the guard needs to know of an export, whatever its format. */
export interface Replacement {
  file: string;
  /** The keys that it holds, by namespace. */
  holds: ReadonlyMap<string, { has(key: string): boolean }>;
  /** Reads the old file. It gives `undefined`, or throws, if that is no export of this kind. */
  readOld(): Promise<Map<string, Map<string, Json>> | undefined>;
  /** Whether this is a secret or a private key that the export leaves out by its options. */
  withholds?(namespace: string, key: string, value: Json): boolean;
  /** What a whole export covers. A selection has none, since it may shrink freely. */
  whole?: KeyScope;
}

/** Why replacing a file needs confirmation. */
export interface Loss {
  /** A whole sentence. */
  reason: string;
  /** Most of the file would be lost, so not even `--yes` replaces it without a copy. */
  needsCopy?: boolean;
}

export async function lossFrom(next: Replacement): Promise<Loss | undefined> {
  const { file, holds, withholds, whole } = next;
  const old = await next.readOld().catch((error) => {
    if (!(error instanceof CliError)) throw error;
  });
  if (!old) return { reason: `${file} is not an ngkv export of this kind.` };

  const keys = { noun: 'key', all: 0, missing: 0 };
  const agents = { noun: 'agent', all: 0, missing: 0 };
  function count(tally: typeof keys, isHeld: boolean | undefined): void {
    tally.all++;
    if (!isHeld) tally.missing++;
  }
  let secrets = 0;
  for (const [namespace, values] of old) {
    if (isUuid(namespace) && whole?.hasNamespace(namespace)) count(agents, holds.has(namespace));
    for (const [key, value] of values) {
      const isHeld = holds.get(namespace)?.has(key);
      if (!isHeld && withholds?.(namespace, key, value)) secrets++;
      else if (whole?.hasKey(namespace, key)) count(keys, isHeld);
    }
  }

  const shrunk = [agents, keys].filter(({ all, missing }) => missing > all / 2);
  const lacks = shrunk.map(({ noun, all, missing }) => `${missing} of its ${plural(all, noun)}`);
  if (secrets > 0) lacks.push(`${plural(secrets, 'secret or private key')} (see --secrets)`);
  if (lacks.length === 0) return undefined;
  const doubt = shrunk.length > 0 ? ' The server may have been emptied, or be the wrong one.' : '';
  return {
    reason: `${file} holds what this export lacks: ${lacks.join('; ')}.${doubt}`,
    needsCopy: shrunk.length > 0,
  };
}

export async function confirmLoss(session: Session, file: string, reason: string): Promise<void> {
  if (!session.isInteractive) {
    throw nobodyToAsk(
      `${reason} Replacing the file`,
      'Nothing was written. Name another file, or add --yes to replace it.',
    );
  }
  session.note(reason);
  if (!(await session.confirm(`Replace ${file}?`))) throw new Declined();
}
