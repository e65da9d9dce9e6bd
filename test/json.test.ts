import fc from 'fast-check';
import { parse } from 'lossless-json';
import { expect, test } from 'vitest';
import { parseExactNumber, parseJson } from '../src/core/values/json';

const literal = fc.constantFrom(
  ...'0 1 -1.5 1.0 -0.0 1e3 1E+2 1e20 2e20 1e-7 1.5e300 9007199254740993 100000000000000000000'.split(
    ' ',
  ),
  ...['1.0', '\\', '"', '\\"1e3', ' 1.0,'].map((text) => JSON.stringify(text)),
);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    literal,
    fc.array(tie('json')).map((items) => `[${items.join(', ')}]`),
    fc.array(tie('json')).map((items) => `{${items.map((item, i) => `"${i}.0":${item}`)}}`),
  ),
}));

test('every number is read as a parser that sees its digits would read it', () => {
  const agrees = (text) => {
    expect(parseJson(text)).toStrictEqual(parse(text, null, parseExactNumber));
  };
  fc.assert(fc.property(json, agrees), { seed: 20270102, numRuns: 300 });
});

test.for(['[1.0,01.0]', '{1.0:1.0}', '[1.0,1.0.0]', '[1.0 1.0]', '[1.0,"a]'])(
  '%s is no JSON',
  (text) => expect(() => parseJson(text)).toThrow(SyntaxError),
);
