export const IN_ONE_CURRENCY = [
  {
    flags: '--in <currency>',
    help: "give one total in this currency, by the dashboard's stored rates",
    complete: ['CNY', 'USD', 'EUR', 'GBP'],
  },
  {
    flags: '--rate <currency=rate>',
    help: 'what one unit is worth in that currency, such as HKD=0.92',
    repeats: true,
  },
] as const;
