import { expect, sandboxTest as test } from '../support';
import { heapLimit, IS_EXECUTABLE } from '../support/build';
import { manifest } from './support';

const APPLY = 'apply input';
const SET = 'key set a k --create-ns --file input';
const value = (text) => manifest('a:', `  k: ${text}`);
const aliasing = (text) => `x-file: &f !file five\n${value(text)}`;
const nest = `${'['.repeat(100)}${']'.repeat(100)},`;

const PAST_A_LIMIT = [
  ['lines that end in CR', APPLY, () => value('\r    -'.repeat(8e6)), '4 million lines'],
  ['lists in lists', APPLY, () => value(`[${nest.repeat(9e4)}]`), '8 million lists'],
  ['aliases of a file', APPLY, () => aliasing(`[${'*f,'.repeat(120)}]`), 'limit of 256 MiB'],
  ['fewer aliases of a file', APPLY, () => aliasing(`[${'*f,'.repeat(12)}]`), 'over 10 MiB'],
  ['digits in a manifest', APPLY, () => value('1'.repeat(2e7)), 'beyond ±1e308'],
  ['digits', SET, () => '1'.repeat(2e7), 'beyond ±1e308'],
  ['brackets', SET, () => '['.repeat(15e6), 'deeper than 126'],
  ['objects', SET, () => `[${'{},'.repeat(13e6)}1]`, 'over 10 MiB'],
  ['arrays in arrays', SET, () => `[${nest.repeat(49e3)}1]`, '2 million arrays'],
  ['long text beside 1.0', SET, () => `[1.0,"${'a'.repeat(39e6)}"]`, 'over 10 MiB'],
];
/** The executable has no limit on its heap. */
const PAST_THE_HEAP = [
  ['items', APPLY, () => value('\n    -'.repeat(3e6)), 'max-old-space-size'],
  ['escapes', APPLY, () => value(`"${'\\n'.repeat(2e7)}"`), 'max-old-space-size'],
];

test.for([...PAST_A_LIMIT, ...(IS_EXECUTABLE ? [] : PAST_THE_HEAP)])(
  'with little memory, too many %s are refused',
  async ([, words, content, said], { ngkv }) => {
    ngkv.file('five', 'x'.repeat(5e6));
    ngkv.file('input', content());
    expect(await ngkv(words, { env: heapLimit(512) })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(said),
    });
  },
);
