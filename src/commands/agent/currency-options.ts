export const IN_ONE_CURRENCY = [
  {
    flags: '--in <currency>',
    help: 'give one total in this currency, by the rates that you or the dashboard saved',
    complete: ['CNY', 'USD', 'EUR', 'GBP'],
  },
  {
    flags: '--rate <currency=rate>',
    help: 'an exchange rate into the currency of --in, such as HKD=0.92',
    repeats: true,
  },
] as const;
