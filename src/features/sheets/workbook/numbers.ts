/** A number to the 15 digits that a spreadsheet keeps of what is typed. */
export function typedNumber(value: number): number {
  return Number(value.toPrecision(15));
}

/** A stored number with all its digits, but without a formula's rounding error: 4.2 × 3 is 12.6. */
export function storedNumber(value: number): number {
  if (Number.isInteger(value)) return value;
  const short = Number(value.toPrecision(12));
  return short === typedNumber(value) ? short : value;
}
