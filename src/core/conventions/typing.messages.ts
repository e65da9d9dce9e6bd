import { messages } from '../language';
import { plural, quote } from '../values/text';

/** What only the commands that read typed fields say. */
export const msg = messages('typing', {
  placeOrCountry: ({
    text,
    place,
    country,
  }: {
    text: string;
    code: string;
    place: string;
    country: string;
  }) => `${quote(text)} is ambiguous: it could be ${place} or ${country}.`,
  writePlaceOrCountry: ({ region, country }: { region: string; country: string }) =>
    `Write ${region} for the first, or ${quote(country)} for the second.`,
  relativeDay: ({ text }: { text: string }) =>
    `${quote(text)} counts from today, so it would be another day each time that it is read.`,
  utcTime: ({ text }: { text: string }) =>
    `${quote(text)} is a time in UTC, so its day depends on where you are.`,
  addTimeZone: 'Add --time-zone, such as --time-zone Asia/Shanghai, or write YYYY-MM-DD.',
  contradiction: ({
    field,
    text,
    other,
    otherText,
  }: {
    field: string;
    text: string;
    other: string;
    otherText: string;
  }) => `The ${field} ${quote(text)} contradicts the ${other} ${quote(otherText)}.`,
  correctOne: 'Correct one of them.',
  noCurrency: ({ count }: { count: number }) =>
    `With no currency, ${plural(count, 'price')} will be counted in $.`,
  noCycle: ({ count, days }: { count: number; days?: number }) =>
    `With no cycle, ${plural(count, 'price')} will be counted per ${days} days.`,
  fullPrice: 'To say otherwise, write ¥299/yr, or title a column "Price (¥/yr)" or 价格（元/年）.',
});
