import { messages } from '../../core/language';

export const msg = messages('editing', {
  returnedAtOnce:
    'The editor returned at once. If it is still open, make it wait next time, as in EDITOR="code --wait".',
  editorNotFound: ({ editor }: { editor: string }) => `The editor ${editor} was not found.`,
  setEditor: 'Set VISUAL or EDITOR.',
  editorFailed: ({ exit }: { exit: number | null }) =>
    `The editor ended with ${exit === null ? 'a signal' : `exit code ${exit}`}; nothing was changed.`,
  cannotWriteDraft: ({ folder, reason }: { folder: string; reason: string }) =>
    `Cannot write a draft in ${folder}: ${reason}.`,
  setTmpdir: 'Set TMPDIR to a folder that can be written.',
  noTerminal: 'There is no terminal to edit in.',
  setEditorOrUseSet: 'Set VISUAL or EDITOR, or use a `set` command.',
  saveThenGoOn: 'Save the draft there, then press Enter. Go on?',
  editAgain: 'Edit again?',
  keptIn: ({ file }: { file: string }) => `What you typed is kept in ${file}`,
  draftLeft: ({ file }: { file: string }) =>
    `Nothing more is saved from the draft, which is kept in ${file}`,

  howToEdit: 'Delete a line to unset its field. To set a field, remove the # before it.',
  secretsLeftOut: ({ names }: { names: string[] }) =>
    `Secret, so not shown and left alone: ${names.join(', ')}`,
  oneFieldPerLine: 'Write one `field: value` to a line.',
  givenTwice: 'It is given twice.',
  onLine: ({ line, field, problem }: { line: number; field: string; problem: string }) =>
    `line ${line}: ${field}: ${problem}`,

  keyName: ({ key }: { key: string }) => key,
  anyJson: 'JSON',
  aJsonArray: 'a JSON array',
  aJsonObject: 'a JSON object',
  thirdPartyKey: ({ rule }: { rule: string }) => `another program's key; ${rule}`,
  regionHelp: 'type a code, a country or a flag; Backspace for none',
  priceHelp: 'for one cycle: 4.99, $69/yr or ¥299/年',
  cycleHelp: 'days, or monthly, 1y, 年付 or once',
  expiryHelp: '+1y counts from today; or YYYY-MM-DD, or empty',
  movesBack: 'moves the expiry back',
  secretHelp: 'a secret, which is not shown; type to replace it',
  tooLongHelp: 'too long for the form; use --editor',
  escapesHelp: '\\n is a line break, and \\\\ a backslash',
  flagHelp: ({ summary }: { summary: string }) => `y or n; ${summary}`,
  invalidAsStored: 'not valid as stored',
  none: 'none',
  long: '(long)',
  tooLong: 'This value is too long for the form. Use --editor.',
});
