import { messages } from '../../core/language';
import { plural, quote, someOf } from '../../core/values/text';

type Names = { names: string[] };

export const msg = messages('bills', {
  // Costs
  noCost: 'No agent has a recurring cost.',
  moreDue: ({ count }: { count: number }) => `… and ${count} more: ngkv agent list --sort due`,
  countedPerTag: 'An agent counts under each of its tags, and once in the totals.',
  unpriced: ({ names }: Names) =>
    `Not counted, because they have no price (ngkv agent list --missing price): ${someOf(names, 3)}`,
  priceZero: ({ count }: { count: number }) =>
    `${plural(count, 'agent has', 'agents have')} the price 0, which the dashboard's wizard stores when no price is entered. List ${count === 1 ? 'it' : 'them'}: ngkv agent list --where price=0`,
  lapsed: ({ names, days }: { names: string[]; days: number }) =>
    `Not counted, because they are ${days} days or more overdue: ${someOf(names, 3)}`,
  ending: ({ names }: Names) =>
    `Counted until they expire, with no payment to come, because they are marked --no-renew: ${someOf(names, 3)}`,
  ended: ({ names }: Names) =>
    `Not counted, because they are marked --no-renew and have expired: ${someOf(names, 3)}`,
  invalid: ({ names }: Names) =>
    `Not counted, because their price or cycle is invalid (see ngkv doctor): ${someOf(names, 3)}`,
  unreadable: ({ names }: Names) =>
    `Not counted, because this token may not read their metadata: ${someOf(names, 3)}`,
  brokenDates: ({ names }: Names) =>
    `Left out, because their expiry is not a date (see ngkv doctor): ${someOf(names)}`,

  // Exchange rates
  noRate: ({ codes, target }: { codes: string[]; target: string }) =>
    `There is no rate from ${codes.join(', ')} to ${target}.`,
  giveRates: ({ target, options }: { target: string; options: string }) =>
    `Say what one unit is worth in ${target}: ${options}.`,
  rateNeedsTarget: '--rate needs the currency to convert to.',
  addTarget: 'Add one, such as --in CNY.',
  badRate: ({ text }: { text: string }) =>
    `--rate ${quote(text)} is not a currency with a rate above 0.`,
  rateExample: ({ target }: { target: string }) =>
    `--rate HKD=0.92 says that one HKD is 0.92 ${target}.`,
  rateContradicts: ({ text, other }: { text: string; other: string }) =>
    `--rate ${quote(text)} contradicts ${other}.`,

  // Renewing
  toPay: ({ amount, unpriced }: { amount: string; unpriced: string[] }) =>
    unpriced.length === 0
      ? `To pay: ${amount || 'nothing'}.`
      : `To pay: ${amount && `${amount}, and `}an unknown amount for ${someOf(unpriced, 3)}.`,
  payTo: ({ provider, amount }: { provider: string; amount: string }) =>
    amount ? `To ${provider}: ${amount}` : `To ${provider}:`,
  payToUnknown: ({ amount }: { amount: string }) =>
    amount ? `No provider is set: ${amount}` : 'No provider is set:',
  noPrice: 'price unknown',
  silent: ({ names }: Names) =>
    `These agents have been silent for a week, or have no reports left, so check that you still want to pay for them: ${someOf(names)}`,
  badExpiry: ({ value }: { value: string }) => `Its expiry, ${value}, is not a date.`,
  badCycle: ({ value }: { value: string }) =>
    `Its cycle, ${value}, is not a whole number of days, 1 or more.`,
  setWith: ({ flag }: { flag: string }) => `Set it with \`ngkv agent set --${flag}\`.`,
  tooLate: 'The new expiry would be after the year 9999.',
  letGo: ({ names }: Names) =>
    `Not renewed, because they are marked --no-renew: ${someOf(names)}. To renew one anyway, name it.`,
  stillMarked: ({ names }: Names) =>
    `Renewed because you named them, but still marked --no-renew: ${someOf(names)}. To take the mark back: ngkv agent set AGENT --renew`,
  markUnknown: ({ names, key }: { names: string[]; key: string }) =>
    `This token may not read ${key}, so these agents are renewed even if they are marked --no-renew: ${someOf(names, 3)}`,
  paidOnce: ({ names }: Names) => `Not renewed, because they are paid for once: ${someOf(names)}`,
  neverExpiring: ({ names }: Names) =>
    `Not renewed, because they never expire: ${someOf(names)}. To give one an expiry date, name it and add --from-today.`,
  notExpired: ({ names }: Names) =>
    `Renewed from their expiry date instead of today, because they have not expired: ${someOf(names)}`,
  losingDay: ({ names, key }: { names: string[]; key: string }) =>
    `Due on an earlier day of the month from now on, because this token may not store ${key}: ${someOf(names)}`,
  stillExpired: ({ names }: Names) =>
    `Still expired after this renewal: ${someOf(names)}. To count from today instead, use --from-today.`,
  nothingToRenew: 'There is nothing to renew.',
  undoFirst: ({ entry }: { entry: string }) =>
    `Running it again would renew some agents twice: run \`ngkv undo ${entry}\` first.`,
  renewTheRest:
    'Running it again would renew some agents twice: this run is not in the history, so check their dates and renew only the others, by name.',
});
