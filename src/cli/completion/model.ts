import type { Session } from '../../commands/session';
import type { Text } from '../../core/language';
import type { Position } from './position';

export interface Offer {
  value: string;
  note?: Text;
}

export interface Answer {
  /** After `stems` the word goes on, so no space follows. `files` are the shell's to find. */
  kind: 'words' | 'stems' | 'files';
  offers: Offer[];
}

export interface Question extends Position {
  session: Session;
  /** The word under the cursor, as far as it has been typed. */
  typed: string;
  /** Whether the shell can show notes, some of which take time to make. */
  showsNotes: boolean;
}

export const FILES: Answer = { kind: 'files', offers: [] };

export function asOffers(values: readonly string[]): Offer[] {
  return values.map((value) => ({ value }));
}
