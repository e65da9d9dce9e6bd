import { CliError, Declined, nobodyToAsk, reasonOf } from '../core/errors';
import { noteNaming, plural } from '../core/values/text';
import { said, type View } from '../core/view';
import { OWNER_ONLY, saveFile, wouldReplace } from '../state/local/files';
import { keepIfEdited, rememberExport } from '../state/local/replaced';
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

/**
 * Reads the file that an export is about to replace, and lists what only that file holds. It gives
 * `undefined`, or throws, for one that is no export of the same kind.
 */
export type Losses = (file: string) => Promise<string[] | undefined>;

/** Why replacing the file needs confirmation, to follow its name. */
async function replacementRisk(file: string, losses: Losses): Promise<string | undefined> {
  const lost = await losses(file).catch((error) => {
    if (!(error instanceof CliError)) throw error;
  });
  if (!lost) return 'is not an ngkv export of this kind';
  return lost.length > 0 ? `holds what this export lacks: ${lost.join('; ')}` : undefined;
}

async function confirmReplacing(session: Session, file: string, risk: string): Promise<void> {
  if (!session.isInteractive) {
    throw nobodyToAsk(
      `${file} ${risk}. Replacing it`,
      'Nothing was written. Name another file, or add --yes to replace it.',
    );
  }
  session.note(`${file} ${risk}.`);
  if (!(await session.confirm(`Replace ${file}?`))) throw new Declined();
}

/** A file that only looks like an export is kept. Where it cannot be, replacing it is a risk. */
async function keepOrConfirm(
  session: Session,
  file: string,
  next: string | Uint8Array,
): Promise<void> {
  try {
    const copy = keepIfEdited(session.surroundings, file, next);
    if (copy)
      session.note(`${file} was not as ngkv last wrote it here. Its old content is in ${copy}`);
  } catch (error) {
    const why = reasonOf(error).replace(/\.$/, '');
    await confirmReplacing(session, file, `may hold edits, and no copy can be kept (${why})`);
  }
}

export interface Export {
  file: string;
  /** Made only after the old file has been read and let go, since both can be large. */
  content(): string | Uint8Array;
  /** What it holds, by plural noun. */
  counts: Record<string, number>;
  losses: Losses;
}

/** Puts an export in its file. Only an earlier export like it is replaced without a question. */
export async function saveExport(
  session: Session,
  { file, content, counts, losses }: Export,
  { secrets, yes }: Destination,
): Promise<View> {
  const { surroundings } = session;
  const isGuarded = !yes && wouldReplace(file);
  surroundings.tidyMemory();
  const risk = isGuarded ? await replacementRisk(file, losses) : undefined;
  if (risk) await confirmReplacing(session, file, risk);
  surroundings.tidyMemory();
  const next = content();
  if (isGuarded && !risk) await keepOrConfirm(session, file, next);
  saveFile(file, next, secrets ? OWNER_ONLY : undefined);
  try {
    if (wouldReplace(file)) rememberExport(surroundings, file, next);
  } catch {
    // The next export will then take this one for an edited file, and keep it.
  }
  const held = Object.entries(counts).map(([nouns, count]) => plural(count, nouns.slice(0, -1)));
  return said(`Wrote ${held.join(' in ')} to ${file}.`, { file, ...counts });
}

/** The note on secrets that an export or a list lacks. */
export function leftOutNotes(paths: string[]): string[] {
  // Each path is named whole, since a secret that is cut short could not be masked.
  const count = plural(paths.length, 'secret');
  return noteNaming(`Left out ${count} (--secrets includes them)`, paths, 5);
}
