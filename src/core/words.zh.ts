import { durationParts } from './conventions/durations';
import { showName } from './values/text';

// The Chinese twins of the helpers that English sentences use.

const UNITS: Record<string, string> = { d: '天', h: '小时', m: '分钟', s: '秒', ms: '毫秒' };

/** `1 小时 30 分钟` */
export function durationInWords(ms: number): string {
  return durationParts(ms)
    .map(({ count, short }) => `${count} ${UNITS[short]}`)
    .join(' ');
}

/** The first of many names, and how many there are in all. */
export function someOf(names: readonly string[], most = 10): string {
  const shown = names.slice(0, most).map(showName).join('、');
  return names.length > most ? `${shown} 等 ${names.length} 个` : shown;
}
