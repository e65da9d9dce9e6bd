import { messages } from '../core/language';
import { quote } from '../core/values/text';

export const msg = messages('scope', {
  emptyPart: ({ pattern }: { pattern: string }) =>
    `The pattern ${quote(pattern)} has an empty part.`,
  howToWrite: 'Write NS or NS/KEY; * stands for anything.',
});
