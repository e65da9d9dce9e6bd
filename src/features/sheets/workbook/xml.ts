/** The value of an attribute, among those of one tag. */
export function attribute(attributes: string, name: string): string | undefined {
  const start = ` ${attributes}`.indexOf(` ${name}=`);
  if (start < 0) return undefined;
  const from = start + name.length + 2;
  return attributes.slice(from, attributes.indexOf(attributes.charAt(from - 1), from));
}

/** The attributes of each element of that name, whatever its prefix. */
export function tagsNamed(xml: string, name: string): string[] {
  const found = xml.matchAll(new RegExp(`<(?:\\w+:)?${name}\\s([^<>]*)>`, 'g'));
  return Array.from(found, ([, attributes = '']) => attributes);
}

/** The row and the column of an address such as `B7`, both counted from 1. */
export function positionOf(address: string): { row: number; column: number } {
  const digits = address.search(/\d/);
  let column = 0;
  for (let i = 0; i < digits; i++) column = column * 26 + address.charCodeAt(i) - 64;
  return { row: Number(address.slice(digits)) || 0, column };
}
