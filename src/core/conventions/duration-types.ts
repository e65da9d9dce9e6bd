import type { Message } from '../language';
import { sentences } from '../messages';
import type { Json } from '../values/json';
import { DAY, durationText, HOUR, MINUTE, readDuration, SECOND, shortDuration } from './durations';
import { msg } from './messages';
import type { ValueType } from './value-types';

function isWhole(value: Json): value is number {
  return Number.isSafeInteger(value) && (value as number) > 0;
}

function duration(rule: Message, least: number, isValid: (ms: number) => boolean): ValueType {
  return {
    kind: 'duration',
    rule,
    schema: { type: ['integer', 'string'], minimum: least },
    read: readDuration,
    isValid: (value) => isWhole(value) && value >= least && isValid(value),
    toText: (value) => shortDuration(value as number),
    inWords: (value) => durationText(value as number),
  };
}

/** `86400`: a round number of hours in seconds, but no round number of minutes in milliseconds. */
function looksLikeSeconds(ms: number): boolean {
  return (ms * SECOND) % HOUR === 0 && ms % MINUTE !== 0;
}

export function retention(least: number): ValueType {
  return {
    ...duration(msg.aLimit({ least: durationText(least) }), least, () => true),
    suggest(value) {
      if (!isWhole(value)) return sentences(msg.durationForms, msg.keepForEver);
      const meant = looksLikeSeconds(value)
        ? shortDuration(value * SECOND)
        : value < SECOND && `${value}d`;
      return msg.thatIs({ duration: durationText(value), meant: meant ? [meant] : [] });
    },
    unitProblem(value) {
      if (!isWhole(value) || !looksLikeSeconds(value)) return undefined;
      const meant = shortDuration(value * SECOND);
      return msg.likeSeconds({ ms: value, duration: durationText(value), meant });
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
  ...duration(msg.anInterval, MINUTE, (ms) => ms % MINUTE === 0),
  suggest(value) {
    if (!isWhole(value)) return msg.durationForms;
    const whole = [Math.floor, Math.ceil]
      .map((round) => round(value / MINUTE) * MINUTE)
      .filter((ms) => ms > 0);
    const meant =
      value >= SECOND * 10 ? whole : [value * (value % 60 === 0 && value > 60 ? SECOND : MINUTE)];
    return msg.thatIs({ duration: durationText(value), meant: meant.map(shortDuration) });
  },
  note(value) {
    const ms = value as number;
    if (DAY % ms === 0) return undefined;
    const nearest = dayDivisorsAround(ms);
    return msg.unevenInterval({
      duration: durationText(ms),
      nearest: nearest.map(durationText),
      typed: nearest.map(shortDuration),
    });
  },
};
