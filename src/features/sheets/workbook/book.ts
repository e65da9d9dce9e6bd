import { posix } from 'node:path';
import { entryOf } from '../../../core/values/collections';
import { unifyLineEnds } from '../csv';
import { type Format, formatOf } from './formats';
import type { Parts } from './unpack';
import { decodeEntities, isTrue, visit } from './xml';

/** What all the sheets of a workbook share. */
export interface Book {
  /** A tab that is only a chart has no part with cells. */
  tabs: { name: string; part?: string }[];
  /** Its dates count from 1904. */
  is1904: boolean;
  strings: string[];
  /** The number format of a cell's style. */
  formatOf(style: number): Format;
}

interface Relation {
  /** The last word of its type, which is the same in strict and transitional workbooks. */
  kind: string;
  part: string;
}

/** Text as a cell holds it. `_x000A_` stands for a character that XML cannot hold. */
export function cellString(text: string): string {
  const character = (_: string, code: string): string =>
    String.fromCharCode(Number.parseInt(code, 16));
  return unifyLineEnds(text.replace(/_x([\da-fA-F]{4})_/g, character));
}

/** Whether the element holds a cell's text. Those under `rPh` only say how to pronounce it. */
export function isCellText(element: string, ancestors: readonly string[]): boolean {
  return element === 't' && !ancestors.includes('rPh');
}

/** The parts that a part refers to, by their IDs. The path `''` is the file as a whole. */
function relationsOf(parts: Parts, path: string): Map<string | undefined, Relation> {
  const { dir, base } = posix.parse(path);
  const relations = new Map<string | undefined, Relation>();
  visit(parts.take(posix.join(dir, '_rels', `${base}.rels`)), {
    open(element, attributes) {
      if (element !== 'Relationship') return;
      const { Id, Type = '', Target } = attributes();
      const part = posix.resolve('/', dir, decodeEntities(Target));
      relations.set(Id, { kind: posix.basename(Type), part });
    },
  });
  return relations;
}

function partOf(relations: Map<unknown, Relation>, wanted: string): string | undefined {
  return [...relations.values()].find(({ kind }) => kind === wanted)?.part;
}

function readStrings(xml: string): string[] {
  const strings: string[] = [];
  let runs = '';
  visit(xml, {
    close(element, text, ancestors) {
      if (isCellText(element, ancestors)) runs += text;
      if (element !== 'si') return;
      strings.push(runs && cellString(runs));
      runs = '';
    },
  });
  return strings;
}

function readFormats(xml: string): Book['formatOf'] {
  const codes = new Map<number, string>();
  const ids: number[] = [];
  visit(xml, {
    open(element, attributes, parent) {
      if (element === 'xf' && parent === 'cellXfs') ids.push(Number(attributes().numFmtId ?? 0));
      if (element !== 'numFmt' || parent !== 'numFmts') return;
      const { numFmtId, formatCode } = attributes();
      codes.set(Number(numFmtId), cellString(decodeEntities(formatCode)));
    },
  });
  const formats = new Map<number, Format>();
  return (style) => {
    const id = ids[style] ?? 0;
    return entryOf(formats, id, () => formatOf(id, codes.get(id)));
  };
}

export function openBook(parts: Parts): Book {
  const root = parts.has('_rels/.rels') && partOf(relationsOf(parts, ''), 'officeDocument');
  const path = root || '/xl/workbook.xml';
  const relations = relationsOf(parts, path);
  const tabs: Book['tabs'] = [];
  let is1904 = false;
  visit(parts.take(path), {
    open(element, attributes, parent) {
      if (element === 'workbookPr' && parent === 'workbook') is1904 = isTrue(attributes().date1904);
      if (element !== 'sheet') return;
      const { name, ...others } = attributes();
      const [, id] = Object.entries(others).find(([key]) => key.endsWith(':id')) ?? [];
      const relation = relations.get(id);
      // Only a module of macros has a tab and no part.
      if (id && !relation) throw new Error('A sheet is missing.');
      const part = relation?.kind === 'worksheet' ? relation.part : undefined;
      tabs.push({ name: cellString(decodeEntities(name)), part });
    },
  });
  if (tabs.length === 0) throw new Error('There are no sheets.');

  const [strings, styles] = [partOf(relations, 'sharedStrings'), partOf(relations, 'styles')];
  return {
    tabs,
    is1904,
    // Some programs list this part and leave it out. A cell that needs it is an error.
    strings: strings && parts.has(strings) ? readStrings(parts.take(strings)) : [],
    formatOf: readFormats(styles ? parts.take(styles) : '<styleSheet/>'),
  };
}
