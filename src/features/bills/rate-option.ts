import { halfWidth, readDecimal } from '../../core/conventions/decimals';
import { currencyCode } from '../../core/conventions/money';
import { usageError } from '../../core/errors';
import { quote } from '../../core/values/text';

/** What `--rate HKD=0.92` says, by currency code: the worth of one unit in the target currency. */
export function givenRates(texts: readonly string[] = [], target = ''): Map<string, number> {
  if (texts.length > 0 && !target)
    throw usageError('--rate needs the currency to convert to.', 'Add one, such as --in CNY.');
  const rates = new Map([[currencyCode(target), 1]]);
  for (const text of texts) {
    const [, unit = '', worth = ''] = /^([^=]*)=(.*)$/.exec(halfWidth(text)) ?? [];
    const [code, rate] = [currencyCode(unit), readDecimal(worth) ?? 0];
    if (code === '' || rate <= 0) {
      throw usageError(
        `--rate ${quote(text)} is not a currency with a rate above 0.`,
        `--rate HKD=0.92 says that one HKD is 0.92 ${currencyCode(target)}.`,
      );
    }
    if ((rates.get(code) ?? rate) !== rate)
      throw usageError(`--rate ${quote(text)} contradicts ${code}=${rates.get(code)}.`);
    rates.set(code, rate);
  }
  return rates;
}
