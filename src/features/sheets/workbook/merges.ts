import { overLimit } from '../model';
import { MAX_CELLS } from './prepare';
import { attribute, positionOf, tagsNamed } from './xml';

// The library that reads workbooks gives a merged cell's value to its first row alone.

/** The merged ranges, such as `A3:A5`, of each sheet, in the order of the workbook's tabs. */
export function mergedRanges(parts: Map<string, Buffer>): string[][] {
  const tagsIn = (path: string, name: string): string[] =>
    tagsNamed(parts.get(path)?.toString() ?? '', name);
  const relations = tagsIn('xl/_rels/workbook.xml.rels', 'Relationship');
  const targets = new Map(relations.map((tag) => [attribute(tag, 'Id'), attribute(tag, 'Target')]));
  return tagsIn('xl/workbook.xml', 'sheet').map((tag) => {
    const target = targets.get(/:id=["']([^"']*)/.exec(tag)?.[1]) ?? '';
    const merges = tagsIn(target.replace(/^(\/xl\/)?/, 'xl/'), 'mergeCell');
    return merges.map((merge) => attribute(merge, 'ref') ?? '');
  });
}

/**
 * Gives each merged value to every row that it spans, but for rows that hold nothing else. It stays
 * in its first column, since the others are other fields.
 */
export function fillMerged(data: unknown[][], ranges: string[], name: string): void {
  if (ranges.length === 0) return;
  const isFilled = data.map((values) => values.some((value) => value !== null));
  let spanned = 0;
  for (const range of ranges) {
    const [from = '', to = from] = range.split(':');
    const { row: first, column } = positionOf(from);
    const value = data[first - 1]?.[column - 1];
    if (value === undefined) continue;
    const end = Math.min(positionOf(to).row, data.length);
    for (let index = first; index < end; index++) {
      if (++spanned > MAX_CELLS) throw overLimit(name, MAX_CELLS, 'cell');
      if (isFilled[index]) (data[index] as unknown[])[column - 1] = value;
    }
  }
}
