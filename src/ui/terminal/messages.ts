import { messages } from '../../core/language';

export const msg = messages('prompts', {
  yes: 'Yes',
  no: 'No',
  toggle: ({ isOn }: { isOn: boolean }) => (isOn ? 'yes' : 'no'),
  was: ({ value }: { value: string }) => `was ${value}`,
  moreAbove: ({ count }: { count: number }) => `${count} more above`,
  moreBelow: ({ count }: { count: number }) => `${count} more below`,
  formKeys: ({ isOneOfMany }: { isOneOfMany: boolean }) =>
    `↑↓ move · Enter next · Esc reset · Ctrl-S review · ${isOneOfMany ? 'Ctrl-X skip · Ctrl-C stop' : 'Ctrl-C cancel'}`,
  nothingMatches: 'Nothing matches.',
});
