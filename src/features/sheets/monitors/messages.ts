import { messages } from '../../../core/language';
import { quote } from '../../../core/values/text';

export const msg = messages('monitors', {
  whatToSave: "Save the reply of Komari's /api/admin/client/list or of Nezha's /api/v1/server.",
  refusal: ({ name, refusal }: { name: string; refusal: string }) =>
    `${name} holds an error, not a list: ${quote(refusal)}.`,
  logIn: 'Log in to Komari or Nezha, and save the list again.',
  noMachines: ({ name }: { name: string }) => `${name} lists no machines.`,
  otherJson: ({ name }: { name: string }) =>
    `${name} is JSON, but not a list of Komari's or Nezha's machines.`,
  noCountry: ({ region }: { region: string }) => `The region ${quote(region)} is not a country.`,
  continent: ({ region }: { region: string }) => `The region ${quote(region)} may be a continent.`,
  noteNotJson: 'The public note is not JSON.',
  payAsYouGo: 'The price is pay-as-you-go.',
  noPrice: ({ amount }: { amount: string }) => `The amount ${quote(amount)} is not a price.`,
  unknownCycle: ({ cycle }: { cycle: string }) =>
    `The cycle ${quote(cycle)} is unknown, so it counts as a month, as it does in Nezha.`,
});
