import type { Surroundings } from '../surroundings';

/**
 * The sandbox's only source of time: `now` for dates and rows, and `uptime` for keys' lifetimes.
 */
export type Clock = Pick<Surroundings, 'now' | 'uptime'>;
