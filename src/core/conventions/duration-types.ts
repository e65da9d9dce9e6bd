import type { Json } from '../values/json';
import {
  DAY,
  DURATION_HINT,
  durationInWords,
  HOUR,
  MINUTE,
  readDuration,
  SECOND,
  shortDuration,
} from './durations';
import type { ValueType } from './value-types';

function isWhole(value: Json): value is number {
  return Number.isSafeInteger(value) && (value as number) > 0;
}

function duration(rule: string, least: number, isValid: (ms: number) => boolean): ValueType {
  return {
    kind: 'duration',
    rule,
    schema: { type: ['integer', 'string'], minimum: least },
    read: readDuration,
    isValid: (value) => isWhole(value) && value >= least && isValid(value),
    toText: (value) => shortDuration(value as number),
    inWords: (value) => durationInWords(value as number),
  };
}

/** `86400`: a round number of hours in seconds, but no round number of minutes in milliseconds. */
function looksLikeSeconds(ms: number): boolean {
  return (ms * SECOND) % HOUR === 0 && ms % MINUTE !== 0;
}

export function retention(least: number): ValueType {
  return {
    ...duration(
      `a whole number of milliseconds, at least ${durationInWords(least)}`,
      least,
      () => true,
    ),
    suggest(value) {
      if (!isWhole(value))
        return `${DURATION_HINT} To keep rows for ever, delete the key (ngkv limits unset).`;
      const meant = looksLikeSeconds(value)
        ? shortDuration(value * SECOND)
        : value < SECOND && `${value}d`;
      return `That is ${durationInWords(value)}${meant ? `: did you mean ${meant}?` : '.'}`;
    },
    unitProblem(value) {
      if (!isWhole(value) || !looksLikeSeconds(value)) return undefined;
      const meant = `Did you mean ${shortDuration(value * SECOND)}? If not, write ${value}ms.`;
      return `looks like seconds, but as milliseconds it is ${durationInWords(value)}. ${meant}`;
    },
  };
}

/** The intervals on either side of `ms` that divide a day. */
function dayDivisorsAround(ms: number): number[] {
  const divisors = Array.from({ length: DAY / MINUTE }, (_, i) => (i + 1) * MINUTE).filter(
    (d) => DAY % d === 0,
  );
  return [divisors.findLast((d) => d < ms), divisors.find((d) => d > ms)].filter(
    (d) => d !== undefined,
  );
}

export const interval: ValueType = {
  ...duration('a multiple of 60000 milliseconds (1 minute)', MINUTE, (ms) => ms % MINUTE === 0),
  suggest(value) {
    if (!isWhole(value)) return DURATION_HINT;
    const whole = [Math.floor, Math.ceil]
      .map((round) => round(value / MINUTE) * MINUTE)
      .filter((ms) => ms > 0);
    const meant =
      value >= SECOND * 10 ? whole : [value * (value % 60 === 0 && value > 60 ? SECOND : MINUTE)];
    return `That is ${durationInWords(value)}: did you mean ${meant.map(shortDuration).join(' or ')}?`;
  },
  note(value) {
    const ms = value as number;
    if (DAY % ms === 0) return undefined;
    const nearest = dayDivisorsAround(ms).map((d) => `${durationInWords(d)} (${shortDuration(d)})`);
    return `${durationInWords(ms)} does not divide a day, so snapshots fall at other times each day. Nearest that do: ${nearest.join(', ')}.`;
  },
};
