import { messages } from '../core/language';

export const msg = messages('at-names', {
  isAgentName: ({ atName }: { atName: string }) =>
    `That is an agent's name. For its namespace, write ${atName}`,
});
