import { isUuid } from '../core/conventions/namespaces';
import { CliError, Declined, nobodyToAsk } from '../core/errors';
import type { Message } from '../core/language';
import { common, sentences } from '../core/messages';
import type { Json } from '../core/values/json';
import type { KeyScope } from '../plan/scope';
import { msg } from './save-export.messages';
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
  reason: Message;
  /** Most of the file would be lost, so not even `--yes` replaces it without a copy. */
  needsCopy?: boolean;
}

export async function lossFrom(next: Replacement): Promise<Loss | undefined> {
  const { file, holds, withholds, whole } = next;
  const old = await next.readOld().catch((error) => {
    if (!(error instanceof CliError)) throw error;
  });
  if (!old) return { reason: msg.notAnExport({ file }) };

  const keys = { all: 0, missing: 0 };
  const agents = { all: 0, missing: 0 };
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

  const isMostlyLost = ({ all, missing }: typeof keys): boolean => missing > all / 2;
  const losses: Message[] = [];
  if (isMostlyLost(agents)) losses.push(msg.lostAgents(agents));
  if (isMostlyLost(keys)) losses.push(msg.lostKeys(keys));
  const needsCopy = losses.length > 0;
  if (secrets > 0) losses.push(msg.lostSecrets({ count: secrets }));
  if (losses.length === 0) return undefined;
  const reason = sentences(msg.wouldLose({ file, losses }), needsCopy && msg.mayBeWrongServer);
  return { reason, needsCopy };
}

export async function confirmLoss(session: Session, file: string, reason: Message): Promise<void> {
  if (!session.isInteractive) {
    throw nobodyToAsk(
      sentences(reason, msg.wouldReplace),
      sentences(common.nothingWritten, msg.howToReplace),
    );
  }
  session.note(reason);
  if (!(await session.confirm(msg.replace({ file })))) throw new Declined();
}
