import { usageError } from '../errors';
import { msg } from './messages';

const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** Thousands in groups of three, with any mark, then perhaps decimals after the other mark. */
const GROUPED = /^([+-]?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const ONE_GROUP = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/;

export interface NumberStyle {
  /** The largest magnitude that makes sense: a latitude of `59,913` has one reading. */
  most?: number;
  /** The text comes from a file that may use decimal commas, where a point may group thousands. */
  decimalCommas?: boolean;
  /** What a lone mark before three digits is, where a currency tells. */
  loneMark?: LoneMark;
}

export type LoneMark = 'thousands' | 'ambiguous';

/** Full-width digits and marks, which Chinese and Japanese input methods type, as plain ones. */
export function halfWidth(text: string): string {
  return text.replace(/[！-～]/g, (char) => char.normalize('NFKC'));
}

/**
 * A number as people and spreadsheets write it. Throws where a mark could be either a decimal or a
 * thousands one.
 */
export function readDecimal(
  input: string,
  { most = Infinity, decimalCommas, loneMark }: NumberStyle = {},
): number | undefined {
  const text = halfWidth(input).trim().replace('−', '-');
  const mark = ONE_GROUP.exec(text)?.[1];
  if (mark !== undefined) {
    const [grouped, decimal] = [Number(text.replace(mark, '')), Number(text.replace(mark, '.'))];
    if (loneMark === 'thousands') return grouped;
    if (Math.abs(grouped) > most || (mark === '.' && !decimalCommas && !loneMark)) return decimal;
    throw usageError(
      msg.twoNumbers({ text, grouped, decimal }),
      msg.writeNumber({ text, grouped }),
    );
  }
  const [, whole, , fraction = '0'] = GROUPED.exec(text) ?? [];
  const plain =
    whole === undefined ? text.replace(',', '.') : `${whole.replace(/[^\d-]/g, '')}.${fraction}`;
  return PLAIN.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : undefined;
}

/** The count given for an option, if one was. */
export function parseCount(
  text: string | undefined,
  option: string,
  least = 1,
  most?: number,
): number | undefined {
  if (text === undefined) return undefined;
  const count = /^\d+$/.test(text) ? Number(text) : Number.NaN;
  if (count >= least && count <= (most ?? Number.MAX_SAFE_INTEGER)) return count;
  throw usageError(msg.notCount({ option, text, least, most }));
}
