/** Whether a `#` with no space after it comes next on the line. People mean that as text. */
export function hashFollows(source: string, offset: number): boolean {
  const hash = /[ \t]+#(?![ \t])/y;
  hash.lastIndex = offset;
  return hash.test(source);
}

/**
 * Where a value that was left out would stand: after the `:` or `-` that is next from `offset`, the
 * end of the node before it. The parser gives no position for such a value.
 */
export function placeOfBlank(source: string, offset: number): number {
  const next = /#.*|[^\s"'[\]{}]/g;
  next.lastIndex = offset;
  for (let found = next.exec(source); found; found = next.exec(source)) {
    if (found[0] === ':' || found[0] === '-') return next.lastIndex;
    if (!found[0].startsWith('#')) break;
  }
  return offset;
}
