import { messages } from '../../core/language';
import { formatBytes, quote } from '../../core/values/text';

export const msg = messages('input', {
  standardInput: 'standard input',
  line: ({ name, line }: { name: string; line: number }) => `${name}:${line}`,
  tooLarge: ({ name, limit }: { name: string; limit: number }) =>
    `${name} is over the limit of ${formatBytes(limit)}.`,
  unknownEncoding: ({ label }: { label: string }) => `${quote(label)} is not a known encoding.`,
  commonEncodings: 'Try gbk, big5, shift_jis or windows-1252.',
  garbled: ({ encoding }: { encoding: string }) =>
    `These bytes are not ${encoding} text. Save the file as UTF-8, or name its encoding, as in --encoding gbk.`,
  emptyPipe: ({ name }: { name: string }) =>
    `Nothing came from ${name}. Did a command before it fail?`,
  howToStoreEmpty: "Nothing was written. To store empty text, give '' as the value.",
});
