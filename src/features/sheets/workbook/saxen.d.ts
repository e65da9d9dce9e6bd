declare module 'saxen' {
  export class Parser {
    on(
      event: 'openTag',
      handle: (name: string, attributes: () => Record<string, string | undefined>) => void,
    ): this;
    on(event: 'closeTag' | 'text' | 'cdata', handle: (text: string) => void): this;
    /** Throws where the XML is malformed. */
    parse(xml: string): void;
  }
}
