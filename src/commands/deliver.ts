import type { Secrets } from '../conventions/secrets';
import { OWNER_ONLY, saveFile } from '../local/files';
import { plural, shorten } from '../values/text';
import { said, type View } from '../view/model';

export interface Destination {
  output?: string;
  secrets?: boolean;
}

/** The file that an export goes to; `undefined` for stdout. */
export function fileOf({ output }: Destination): string | undefined {
  return output === '-' ? undefined : output;
}

/** Puts an export in its file. `counts` says what it holds, by plural noun. */
export function saveExport(
  file: string,
  content: string | Uint8Array,
  { secrets }: Destination,
  counts: Record<string, number>,
): View {
  saveFile(file, content, secrets ? OWNER_ONLY : undefined);
  const held = Object.entries(counts).map(([nouns, count]) => plural(count, nouns.slice(0, -1)));
  return said(`Wrote ${held.join(' in ')} to ${file}.`, { file, ...counts });
}

/** The note on secrets that an export or a list lacks. */
export function leftOutNotes(paths: string[], secrets: Secrets): string[] {
  if (paths.length === 0) return [];
  return [
    `Left out ${plural(paths.length, 'secret')} (--secrets includes them): ${shorten(secrets.mask(paths.join(', ')), 300)}`,
  ];
}
