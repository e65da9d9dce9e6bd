import { CliError, reasonOf } from '../core/errors';
import type { Message } from '../core/language';
import { common, sentences } from '../core/messages';
import { said, type View } from '../core/view';
import { OWNER_ONLY, saveFile, wouldReplace } from '../state/local/files';
import { confirmLoss, lossFrom, type Replacement } from './replace-guard';
import { msg } from './save-export.messages';
import type { Session } from './session';

export interface Destination {
  output?: string;
  secrets?: boolean;
  yes?: boolean;
}

/** The file that an export goes to; `undefined` for stdout. */
export function fileOf({ output }: Destination): string | undefined {
  return output === '-' ? undefined : output;
}

export interface Export extends Replacement {
  /** Made only after the old file has been read and let go, since both can be large. */
  content(): string | Uint8Array;
  counts: { keys: number; namespaces: number } | { agents: number } | { events: number };
  /** The options that choose its agents or keys. */
  selection: unknown[];
}

function wrote({ file, counts }: Export): Message {
  if ('keys' in counts) return msg.wroteKeys({ file, ...counts });
  return 'agents' in counts
    ? msg.wroteAgents({ file, ...counts })
    : msg.wroteEvents({ file, ...counts });
}

/**
 * Puts an export in its file. It asks before a known loss, and keeps a copy of the old file unless
 * that is what the same export last wrote there.
 */
export async function saveExport(
  session: Session,
  next: Export,
  { secrets, yes }: Destination,
): Promise<View> {
  const { surroundings } = session;
  const { file, counts, selection } = next;
  const replaces = wouldReplace(file);
  surroundings.tidyMemory();
  const loss = replaces ? await lossFrom(next) : undefined;
  if (loss && !yes) await confirmLoss(session, file, loss.reason);
  surroundings.tidyMemory();

  const content = next.content();
  // It loads `node:crypto`, which an export to stdout does not need.
  const { ReplacedFile } = await import('../state/local/replaced');
  const old = new ReplacedFile(surroundings, file, JSON.stringify(selection));
  let copy: string | undefined;
  try {
    if (replaces) copy = loss ? old.keep() : old.keepIfEdited(content);
  } catch (error) {
    const failure = msg.cannotCopy({ file, reason: reasonOf(error) });
    if (loss?.needsCopy) {
      const hint = sentences(common.nothingWritten, msg.moveAway);
      throw new CliError('refused', sentences(loss.reason, failure), hint);
    }
    if (!yes) await confirmLoss(session, file, failure);
  }
  if (loss && yes) session.note(loss.reason);
  saveFile(file, content, secrets ? OWNER_ONLY : undefined);
  if (wouldReplace(file)) old.remember(content);

  return said(sentences(wrote(next), copy && msg.keptCopy({ copy })), {
    file,
    ...counts,
    ...(copy && { copy }),
  });
}

/** The note on secrets that an export or a list lacks. */
export function leftOutNotes(paths: string[]): Message[] {
  // Each path is named whole, since a secret that is cut short could not be masked.
  return paths.length > 0 ? [msg.leftOutSecrets({ paths })] : [];
}
