import type { Surroundings } from '../core/surroundings';

/**
 * The sandbox's only source of time: `now` for dates and rows, and `uptime` for keys' lifetimes.
 */
export type Clock = Pick<Surroundings, 'now' | 'uptime'>;
