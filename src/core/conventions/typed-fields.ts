import { usageError } from '../errors';
import { type Json, sameValue } from '../values/json';
import { FIELD, type TypedRule } from './catalogue';
import { monthsOf } from './cycles';
import { currencySign, mayStandFor, type PriceStyle, readPrice } from './money';
import { readRegion } from './places';
import { type DateStyle, readExpiry } from './typed-dates';
import { msg } from './typing.messages';
import { readValue } from './values';

export type TypingStyle = PriceStyle & DateStyle;

/** What someone typed into one field, and what that says. */
export interface FieldReading {
  field: TypedRule;
  text: string;
  /** By key: the field's own value first, and for a price perhaps its currency and its cycle. */
  values: Map<string, Json>;
}

function valuesOf({ key, type }: TypedRule, text: string, style: TypingStyle): [string, Json][] {
  if (key === FIELD.unit.key) return [[key, currencySign(text)]];
  if (key === FIELD.region.key) return [[key, readRegion(text) ?? readValue(type, text).value]];
  // A plain number is left to its type, which keeps every digit of a long one.
  const isPriceInWords = key === FIELD.price.key && !/^\d+$/.test(text);
  const price = isPriceInWords ? readPrice(text, style) : undefined;
  if (price) {
    const values: [string, Json][] = [[key, price.price]];
    if (price.unit) values.push([FIELD.unit.key, price.unit]);
    if (price.cycle) values.push([FIELD.cycle.key, price.cycle]);
    return values;
  }
  const day = key === FIELD.expiry.key ? readExpiry(text, style) : undefined;
  return [[key, day ?? readValue(type, text, style).value]];
}

/**
 * What a person means by the text of a flag, a line of the form or a cell. Throws where it could
 * mean two things. Text that means nothing comes back as a value that validation refuses.
 */
export function readField(field: TypedRule, text: string, style: TypingStyle = {}): FieldReading {
  return { field, text, values: new Map(valuesOf(field, text, style)) };
}

/** Whether what a price says of its currency or its cycle is true of the value of that field. */
export function agrees(key: string, implied: Json, own: Json): boolean {
  if (key === FIELD.unit.key) return mayStandFor(String(implied), currencySign(String(own)));
  const months = monthsOf(Number(implied));
  return sameValue(implied, own) || (months !== undefined && months === monthsOf(Number(own)));
}

/**
 * The values, by key, that several fields of one agent give together. Throws at a contradiction.
 */
export function mergeReadings(readings: FieldReading[]): Map<string, Json> {
  const merged = new Map<string, Json>();
  for (const { field, text, values } of readings) {
    for (const [key, value] of values) {
      const owner = key === field.key ? undefined : readings.find((each) => each.field.key === key);
      const own = owner?.values.get(key);
      if (!owner || own === undefined) merged.set(key, value);
      else if (!agrees(key, value, own)) {
        throw usageError(
          msg.contradiction({
            field: field.name,
            text,
            other: owner.field.name,
            otherText: owner.text,
          }),
          msg.correctOne,
        );
      }
    }
  }
  return merged;
}
