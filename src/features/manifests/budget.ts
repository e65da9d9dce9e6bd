import { usageError } from '../../core/errors';
import type { Text } from '../../core/language';
import { msg } from './yaml.messages';

/** What a run takes of the heap, from parsing to sending, as measured on Node.js 20. */
const BYTES_A_VALUE = 400;
const ESCAPES_A_VALUE = 4;
const BYTES_A_CHARACTER = 5;
/** Any heap has this much, so that everyday runs need not ask for its size. */
const SURELY_THERE = 32 * 2 ** 20;

export const MAX_MANIFEST_BYTES = 256 * 2 ** 20;
const MAX_SEPARATORS = 4_000_000;
const MAX_OPENINGS = 8_000_000;

function countOf(pattern: RegExp, text: string, most: number): number {
  let count = 0;
  while (count <= most && pattern.test(text)) count++;
  return count;
}

/**
 * The memory that the files of one run will take. A full heap ends Node.js without a word of ours.
 */
export class Budget {
  private spent = 0;
  private heap?: number;

  constructor(private readonly prepareHeap: () => number = () => Infinity) {}

  spend(file: Text, characters: number, values = 0): void {
    this.spent += characters * BYTES_A_CHARACTER + values * BYTES_A_VALUE;
    if (this.spent <= SURELY_THERE) return;
    this.heap ??= this.prepareHeap();
    if (this.spent <= this.heap) return;
    throw usageError(msg.needsMemory({ file, bytes: this.heap }), msg.howToFit);
  }

  /** The parser holds every value at once, so their number is bounded before it starts. */
  spendOnParsing(file: Text, source: string): void {
    const separators = countOf(/\r\n?|[\n,]/g, source, MAX_SEPARATORS);
    if (separators > MAX_SEPARATORS) throw usageError(msg.tooManyLines({ file }), msg.splitIt);
    const openings = countOf(/[[{]|[-?:]\s|":/g, source, MAX_OPENINGS);
    if (openings > MAX_OPENINGS) throw usageError(msg.tooManyMembers({ file }), msg.splitIt);
    const escapes = countOf(/\\.|''/g, source, Infinity);
    this.spend(file, source.length, separators + openings + escapes / ESCAPES_A_VALUE);
  }
}
