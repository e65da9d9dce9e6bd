import fc from 'fast-check';
import { CATALOGUE } from '../../src/core/conventions/catalogue';
import { MARKER } from '../../src/core/conventions/namespaces';
import { OSLO, SOME_TOKEN, TOKYO } from '../support';

/**
 * Text that YAML, JSON, a spreadsheet or a conventional key's conversion could take for something
 * else.
 */
const TRICKY = [
  ...'__proto__ constructor << = ~ null Null true TRUE no NO y On off 007 0x1F 0o7 0b1 1_000 1e3 1.10 .5 1. +1'.split(
    ' ',
  ),
  ...'e3 2027-3-5 -0 12:30:45 .inf .NaN 2027-03-15 2027/3/15 03/04/2027 1,234 7d 6M jp a,b [a {a} "a" !env &a *a | > - ?'.split(
    ' ',
  ),
  ...[
    '',
    ' ',
    ' a ',
    'a: b',
    'a #b',
    '#N/A',
    '---',
    '...',
    '%a',
    '@a',
    "'",
    "'=1",
    '=1+1',
    '\\',
    '1.80507E+12',
  ],
  ...[
    '\n',
    'a\n',
    '\na',
    'a\n\n',
    ' a\nb',
    'a \n\tb',
    '\ta\n\t',
    '\n\t\na\t\n',
    'a\r\nb',
    '\r',
    '\t',
    'a\n---\nb',
    '2027-03-15 08:00:00',
  ],
  ...[
    '\x1b[31m',
    '\x7f',
    '\x85',
    '\xa0',
    'a\u2028b',
    '\u202e',
    '\ufeff',
    '\ufffd',
    '\uffff',
    '东京😀',
    'k'.repeat(1100),
  ],
  SOME_TOKEN,
];

// PostgreSQL stores no NUL.
const anyText = fc.string({ unit: 'binary', maxLength: 6 }).filter((each) => !each.includes('\0'));
const piece = fc.constantFrom(...TRICKY);
export const text = fc.oneof(
  piece,
  piece,
  anyText,
  fc.string({ maxLength: 6 }),
  fc.tuple(piece, piece).map((pair) => pair.join('').slice(0, 60).toWellFormed()),
);

const number = fc.oneof(
  fc.integer({ min: -100, max: 400 }),
  fc.double({ noNaN: true, min: -1e307, max: 1e307 }).map((each) => each + 0),
  fc.bigInt({ min: 2n ** 53n, max: 2n ** 64n - 1n }),
  fc.constantFrom(
    -(2n ** 63n),
    1e21,
    1e17,
    1e-7,
    1.234,
    114.17469787597658,
    86400,
    604800000,
    1805068800123,
  ),
);

export const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, text, number, fc.constantFrom(null, true, false, 'JP')),
    text,
    number,
    fc.array(text, { maxLength: 3 }),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.array(fc.tuple(text, tie('value')), { maxLength: 3 }).map(Object.fromEntries),
  ),
}));

export const keyName = text.filter((key) => !key.includes('*') && key !== MARKER);

/** Every conventional key, in its place and out of it, and many free ones. */
const keys = fc
  .tuple(
    fc.tuple(...CATALOGUE.map(({ key }) => fc.tuple(fc.constant(key), value))),
    fc.array(fc.tuple(keyName, value), { minLength: 30, maxLength: 30 }),
  )
  .map((entries) => Object.fromEntries(entries.flat()));

const HOMES = [
  '',
  '__proto__',
  '<<',
  'global',
  'frontend_x',
  'AbCdEfGh12345678',
  OSLO,
  TOKYO,
  OSLO.toUpperCase(),
];

export const store = fc
  .tuple(
    fc.array(
      fc.tuple(text, fc.array(fc.tuple(keyName, value), { maxLength: 2 }).map(Object.fromEntries)),
    ),
    fc.tuple(...HOMES.map((name) => fc.tuple(fc.constant(name), keys))),
  )
  .map((entries) => Object.fromEntries(entries.flat()));

export function nested(depth: number) {
  return Array.from({ length: depth }).reduce((inner, _, i) => (i % 2 ? [inner] : { a: inner }), 1);
}
