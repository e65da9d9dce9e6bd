// The arithmetic of putting one number into a sorted list, with room on both sides of it.

/** Beyond this many decimals, two orders may be the same number. */
const MOST_DECIMALS = 15;

/** So many rising numbers strictly between the two, with as few decimals as will do. */
function spread(low: number, high: number, count: number): number[] | undefined {
  if (!(low < high) || low === -Infinity) return undefined;
  const step = high === Infinity ? 1 : (high - low) / (count + 1);
  for (let decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
    const values = Array.from({ length: count }, (_, i) =>
      Number((low + step * (i + 1)).toFixed(decimals)),
    );
    const all = [low, ...values];
    if (all.every((value, i) => value < (all[i + 1] ?? high))) return values;
  }
  return undefined;
}

/** The mover's number, then new ones for as few of `above` as must give way. */
function pushUp(low: number, own: number, above: number[]): number[] | undefined {
  for (let pushed = 0; pushed <= above.length; pushed++) {
    const high = above[pushed] ?? Infinity;
    const afterOwn = low < own ? spread(own, high, pushed) : undefined;
    const values = afterOwn ? [own, ...afterOwn] : spread(low, high, pushed + 1);
    if (values) return values;
  }
  return undefined;
}

/** The list as seen from its other end. */
const mirror = (values: number[]): number[] => values.map((value) => 0 - value).reverse();

function placedUp(below: number[], own: number, above: number[]): number[] | undefined {
  const values = pushUp(below.at(-1) ?? -Infinity, own, above);
  return values && [...below, ...values, ...above.slice(values.length - 1)];
}

/**
 * New numbers for `[...below, own, ...above]`, of which as few as possible differ, so that the
 * mover's is above all of `below` and under all of `above`. `own` is NaN when it cannot be kept.
 */
export function placed(below: number[], own: number, above: number[]): number[] | undefined {
  const before = [...below, own, ...above];
  const up = placedUp(below, own, above);
  const down = placedUp(mirror(above), 0 - own, mirror(below));
  // Between equals, moving the mover is better than moving another.
  const cost = (values: number[]): number =>
    values.filter((value, i) => value !== before[i]).length +
    (values[below.length] === own ? 0.5 : 0);
  const ways = [up, down && mirror(down)].filter((values) => values !== undefined);
  return ways.sort((a, b) => cost(a) - cost(b))[0];
}
