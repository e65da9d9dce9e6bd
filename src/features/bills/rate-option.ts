import { halfWidth, readDecimal } from '../../core/conventions/decimals';
import { currencyCode } from '../../core/conventions/money';
import { usageError } from '../../core/errors';
import { msg } from './messages';

/** What `--rate HKD=0.92` says, by currency code: the worth of one unit in the target currency. */
export function givenRates(texts: readonly string[] = [], target = ''): Map<string, number> {
  if (texts.length > 0 && !target) throw usageError(msg.rateNeedsTarget, msg.addTarget);
  const rates = new Map([[currencyCode(target), 1]]);
  for (const text of texts) {
    const [, unit = '', worth = ''] = /^([^=]*)=(.*)$/.exec(halfWidth(text)) ?? [];
    const [code, rate] = [currencyCode(unit), readDecimal(worth) ?? 0];
    if (code === '' || rate <= 0) {
      throw usageError(msg.badRate({ text }), msg.rateExample({ target: currencyCode(target) }));
    }
    if ((rates.get(code) ?? rate) !== rate)
      throw usageError(msg.rateContradicts({ text, other: `${code}=${rates.get(code)}` }));
    rates.set(code, rate);
  }
  return rates;
}
