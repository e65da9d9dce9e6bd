import { usageError } from '../errors';
import type { Output } from '../terminal/output';
import { plural } from '../values/text';
import { OWNER_ONLY, saveFile } from './files';

export interface Destination {
  output?: string;
  secrets?: boolean;
}

export function fileOf({ output }: Destination): string | undefined {
  return output === '-' ? undefined : output;
}

/** Puts an export in its file, or on stdout. `counts` says what it holds, by plural noun. */
export function deliver(
  out: Output,
  destination: Destination,
  text: string,
  counts: Record<string, number>,
): void {
  const file = fileOf(destination);
  if (!file) {
    out.document(text);
    return;
  }
  if (/\.(xlsx?|ods)$/i.test(file))
    throw usageError(
      'ngkv writes no workbooks.',
      'Any spreadsheet opens: ngkv agent export -o fleet.csv',
    );
  saveFile(file, text, destination.secrets ? OWNER_ONLY : undefined);
  const held = Object.entries(counts).map(([nouns, count]) => plural(count, nouns.slice(0, -1)));
  if (out.wantsJson) out.json({ file, ...counts });
  else out.note(`Wrote ${held.join(' in ')} to ${file}.`);
}
