import { Parser } from 'saxen';

const DEEPEST = 100;
const ENTITIES: Record<string, string> = { amp: '&', apos: "'", gt: '>', lt: '<', quot: '"' };

export type Attributes = Record<string, string | undefined>;

/** Elements are named without their prefix. Attributes are parsed only when they are asked for. */
export interface Visitor {
  open?(name: string, attributes: () => Attributes, parent?: string): void;
  /** `text` is what stands in an element that has no others in it. */
  close?(name: string, text: string, ancestors: readonly string[]): void;
}

/** The parser's own decoder cuts characters such as emoji to 16 bits. */
export function decodeEntities(text = ''): string {
  if (!text.includes('&')) return text;
  return text.replace(/&(?:#(\d+|x[\da-fA-F]+)|(amp|apos|gt|lt|quot));/g, (_, code, name) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name] as string),
  );
}

export function isTrue(attribute: string | undefined): boolean {
  return attribute === '1' || attribute === 'true';
}

/** Visits each element in turn and keeps none, so the visitor decides what memory is spent. */
export function visit(xml: string, { open, close }: Visitor): void {
  const path: string[] = [];
  let text = '';
  new Parser()
    .on('openTag', (tag, attributes) => {
      const name = tag.slice(tag.indexOf(':') + 1);
      open?.(name, attributes, path.at(-1));
      if (path.push(name) > DEEPEST) throw new Error('The XML is nested too deeply.');
      text = '';
    })
    .on('text', (piece) => {
      text += decodeEntities(piece);
    })
    .on('cdata', (piece) => {
      text += piece;
    })
    .on('closeTag', () => {
      const name = path.pop() as string;
      close?.(name, text, path);
      text = '';
    })
    .parse(xml.trim());
  if (path.length > 0) throw new Error('The XML is cut short.');
}
