import { messages } from '../../core/language';
import { formatBytes, quote } from '../../core/values/text';

export const msg = messages('yaml', {
  line: ({ file, line }: { file: string; line: number }) => `${file}:${line}`,

  // Limits
  needsMemory: ({ file, bytes }: { file: string; bytes: number }) =>
    `${file} needs more than the ${formatBytes(bytes)} of memory that Node.js may use.`,
  howToFit: 'Apply it in parts, or raise --max-old-space-size in NODE_OPTIONS.',
  tooManyLines: ({ file }: { file: string }) =>
    `${file} is over the limit of 4 million lines and commas.`,
  tooManyMembers: ({ file }: { file: string }) =>
    `${file} is over the limit of 8 million lists, maps and members.`,
  splitIt: 'Split it into several files.',
  tooManyAliases: 'Aliases expand to more than the limit of 256 MiB or 4 million values.',
  tooDeep: ({ most }: { most: number }) => `A value is nested deeper than ${most} levels.`,

  // Syntax
  invalid: ({ complaint }: { complaint: string }) => `Not valid YAML or JSON: ${complaint}.`,
  codeFence: 'Not valid YAML or JSON: remove the ``` lines around it.',
  slashComment: 'Not valid YAML or JSON: JSON has no comments, and those of YAML start with #.',
  wideSpace: 'Not valid YAML or JSON: replace the no-break or full-width space with a plain one.',
  wideColon:
    'Not valid YAML or JSON: replace the full-width colon (：) with a plain one and a space.',
  noAnchor: 'An alias (*) names no anchor before it. Quote text that starts with *.',
  keyNotText: 'A key must be plain text. Quote text that starts with {, [ or !.',
  mergesMaps: '<< merges maps only.',

  // Values
  unknownTag: 'The value starts with !, which makes it a YAML tag, and the tag is not known here.',
  knownTags: 'Use !env NAME, !file PATH or !delete, or quote text that starts with !.',
  misplacedDelete:
    '!delete removes a whole key. Write it alone after the name: `old_key: !delete`.',
  cutByComment: ({ line }: { line: number }) =>
    `The # on line ${line} starts a comment, so the rest of the line would be lost.`,
  quoteOrSpace: 'Put the whole value in quotes, or put a space after the # if it is a comment.',
  notOfTag: ({ line, tag }: { line: number; tag: string }) =>
    `The value on line ${line} is not a valid ${tag}.`,
  notJson: ({ line }: { line: number }) => `Line ${line} has a value that is not JSON.`,
  useDoubleQuotes: 'Put text in double quotes.',
  memberTwice: ({ member, line }: { member: string; line: number }) =>
    `The member ${quote(member)} is given again on line ${line}, with another value.`,
});
