import { messages } from '../../core/language';

export const msg = messages('stored-files', {
  damaged: 'It is damaged.',
  newer: 'It is from a newer ngkv.',
  unreadable: ({ reason }: { reason: string }) => `It is unreadable (${reason}).`,
});
