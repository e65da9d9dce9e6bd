import { formatDay } from '../../core/conventions/dates';
import { halfWidth, readDecimal } from '../../core/conventions/decimals';
import { currencyCode, groupsWithPoint, readPrice } from '../../core/conventions/money';
import { CliError, usageError } from '../../core/errors';
import type { Surroundings } from '../../core/surroundings';
import { quote, sortedEntries } from '../../core/values/text';
import { said, type View } from '../../core/view';
import { type SavedRate, type Settings, updateSettings } from '../../state/local/settings';
import { msg } from './config.messages';
import type { Shown } from './config-names';

const PREFIX = 'rate.';

/** The code of the currency that stands before or after an amount, if nothing else does. */
function currencyAround(before: string, after: string): string | undefined {
  const { price, unit, cycle } = readPrice(`${before}1${after}`) ?? {};
  return price === 1 && unit && !cycle ? currencyCode(unit) : undefined;
}

/** The currency of a setting such as `rate.HKD`; `undefined` for any other setting. */
export function currencyIn(name: string): string | undefined {
  if (!name.startsWith(PREFIX)) return undefined;
  const code = currencyAround('', name.slice(PREFIX.length));
  if (!code) throw usageError(msg.notACurrency({ given: quote(name) }), msg.rateExample);
  return code;
}

function shownRate(code: string, { rate, currency, saved_at }: SavedRate): Shown {
  const time = Date.parse(saved_at);
  return {
    name: PREFIX + code,
    json: { rate, currency, saved_at: time },
    text: `${rate} ${currency}`,
    piped: `${rate}${currency}`,
    isSet: true,
    meaning: msg.rate({ code, day: formatDay(time) }),
  };
}

export function savedRates({ rates = {} }: Settings): Shown[] {
  return sortedEntries(Object.entries(rates)).map(([code, rate]) => shownRate(code, rate));
}

export function savedRate({ rates }: Settings, code: string): Shown {
  const rate = rates?.[code];
  if (!rate) throw new CliError('not-found', msg.noRate({ code }), msg.rateExample);
  return shownRate(code, rate);
}

export async function saveRate(
  surroundings: Surroundings,
  code: string,
  text: string,
): Promise<View> {
  const [, before = '', amount = '', after = ''] =
    /^([^\d.]*)([\d.,]+(?:e[+-]\d+)?)(\D*)$/.exec(halfWidth(text)) ?? [];
  const currency = currencyAround(before, after);
  // Unlike a price, a rate has decimals in every currency. So 20.125 JPY is about twenty yen, and
  // Rp 16.200 could be either sixteen rupiah or sixteen thousand.
  const rate = readDecimal(amount, { decimalCommas: groupsWithPoint(currency ?? '') }) ?? 0;
  if (rate <= 0 || !currency || currency === code)
    throw usageError(msg.notARate({ name: PREFIX + code, given: quote(text) }), msg.rateExample);
  const saved = { rate, currency, saved_at: new Date(surroundings.now()).toISOString() };
  await updateSettings(surroundings, (settings) => {
    settings.rates = { ...settings.rates, [code]: saved };
  });
  const { name, json } = shownRate(code, saved);
  return said(msg.rateSaved({ code, rate, currency }), { [name]: json });
}

export async function deleteRate(surroundings: Surroundings, code: string): Promise<View> {
  const wasSaved = await updateSettings(
    surroundings,
    ({ rates = {} }) => code in rates && delete rates[code],
  );
  return said((wasSaved ? msg.rateDeleted : msg.noRate)({ code }), { [PREFIX + code]: null });
}
