import { durationParts } from './conventions/durations';
import type { DurationUnit } from './conventions/messages';
import { showName } from './values/text';

// The Chinese twins of the helpers that English sentences use.

const UNITS = { day: '天', hour: '小时', minute: '分钟', second: '秒', millisecond: '毫秒' };

export function durationOf(counts: number[], units: DurationUnit[]): string {
  return units.map((unit, i) => `${counts[i]} ${UNITS[unit]}`).join(' ');
}

/** `1 小时 30 分钟` */
export function durationInWords(ms: number): string {
  const parts = durationParts(ms);
  return durationOf(
    parts.map(({ count }) => count),
    parts.map(({ word }) => word),
  );
}

/** The first of many names, and how many there are in all. */
export function someOf(names: readonly string[], most = 10): string {
  const shown = names.slice(0, most).map(showName).join('、');
  return names.length > most ? `${shown} 等 ${names.length} 个` : shown;
}
