import { messages } from '../../core/language';

export const msg = messages('rates', {
  saved: (facts: { from: string; to: string; rate: number; ago: string }) =>
    `Used the rate that you saved ${facts.ago}: 1 ${facts.from} = ${facts.rate} ${facts.to}.`,
  fetched: ({ ago }: { ago: string }) => `Used the rates that the dashboard fetched ${ago}.`,
  undated: 'Used the rates that the dashboard fetched at an unknown time.',
  refresh: 'Open its cost page to update them.',
  denied: ({ path }: { path: string }) =>
    `This token may not read the dashboard's rates in ${path}.`,
  onDashboard: 'The dashboard stores rates for USD, EUR, GBP and CNY when its cost page is opened.',
  howToSave: ({ command }: { command: string }) =>
    `To save a rate of your own, put its number in place of RATE: ${command}`,
});
