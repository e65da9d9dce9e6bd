import { messages } from '../language';

export const msg = messages('values', {
  noCommand: '(not shown, because it would hold a control character or a secret)',

  // Values that the server cannot store
  tooDeep: ({ most }: { most: number }) => `The value is nested deeper than ${most} levels.`,
  tooLarge: 'The value is over 10 MiB, the most that the server accepts.',
  tooManyParts: 'The value is over the limit of 2 million arrays and objects.',
  wideInteger: 'An integer beyond 64 bits would be rounded by the server.',
  storeAsString: 'Store it as a string.',
  hugeNumber: 'A number is beyond ±1e308, so the server could not read it back.',
  brokenText: 'The text is not valid Unicode: it holds half a surrogate pair.',

  // JSON Pointers
  notPointer: ({ flag, text }: { flag: string; text: string }) =>
    `${flag} must be a JSON Pointer, such as /hosts/0/port, not ${text}.`,
  pointerForm: 'Put a / before each name. Within a name, write ~1 for / and ~0 for ~.',
  noMember: ({ member, where }: { member: string; where: string }) =>
    `There is no member ${member} in ${where}.`,
  shortArray: ({ path, length }: { path: string; length: number }) =>
    `${path || 'The value'} is an array of ${length}, counted from 0. To add an item, set -.`,
  noMembers: ({ path }: { path: string }) =>
    `${path || 'The value'} is neither an object nor an array.`,
});
