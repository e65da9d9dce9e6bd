import { isObject, type Json } from '../values/json';
import { expiryTime } from './dates';
import { msg } from './messages';
import type { ValueType } from './value-types';

/** The day of the month on which an agent is billed, and the expiry date that fell short of it. */
export type BillingDay = { day: number; date: string };

const DAYS = [29, 30, 31];

export function isBillingDay(value: Json | undefined): value is BillingDay {
  if (!isObject(value) || !DAYS.includes(value.day as number)) return false;
  return typeof value.date === 'string' && expiryTime(value.date) !== undefined;
}

export const billingDay: ValueType = {
  kind: 'object',
  rule: msg.anObject({ example: '{"day": 31, "date": "2027-02-28"}' }),
  schema: {
    type: 'object',
    properties: { day: { enum: DAYS }, date: { type: 'string' } },
    required: ['day', 'date'],
  },
  read: () => undefined,
  isValid: isBillingDay,
  inWords(value) {
    const { day, date } = value as BillingDay;
    return msg.billingDay({ day, date });
  },
};
