import { DAY, uuidNumber } from '../support';

export const EXPIRY = 'metadata_expire_time';
export const BILLING_DAY = 'private_billing_day';

/** The day that is so many days from today, in UTC. */
export const inDays = (days) => new Date(Date.now() + days * DAY).toISOString().slice(0, 10);

/**
 * A store of agents, numbered from 1, each `[name, price, currency, cycle, expiry, other keys]`.
 */
export function fleetOf(rows) {
  const keys = ['name', 'price', 'price_unit', 'price_cycle', 'expire_time'];
  return Object.fromEntries(
    rows.map((row, i) => {
      const given = keys.flatMap((key, k) =>
        row[k] === undefined ? [] : [[`metadata_${key}`, row[k]]],
      );
      return [uuidNumber(i + 1), { ...Object.fromEntries(given), ...row[5] }];
    }),
  );
}

/** One key of every agent, in the order of their numbers. */
export async function column(server, key) {
  const store = await server.dump();
  return Object.keys(store)
    .sort()
    .map((uuid) => store[uuid][key]);
}
