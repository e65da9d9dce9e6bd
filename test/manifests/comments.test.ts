import { DAY, expect, OSLO, test } from '../support';
import { manifest } from './support';

const CUT = [
  'description: Rack #4 is down',
  'color: #fff',
  '"quoted key":\t#fff',
  'password: hunter #2secret',
  'dial: press #',
  'tagged: !!str 5 #6',
  'anchored: &a #fff',
  'member: {a: b #c\n     }',
  'colors:\n    - "red" # - first\n    - []\n    - #fff',
  'beside:\n      a: !env HOME\n      b: c #d',
  'metadata_name: 007 #1',
  'metadata_tags: a,b #c',
  'metadata_region: #todo',
];

test.for([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('a # that cuts text is refused, unquoted (%s)', async ([, end], { server, ngkv }) => {
  const stdin = manifest(`${OSLO}:`, ...CUT.map((line) => `  ${line}`)).replaceAll('\n', end);
  const { code, error, stderr } = await ngkv('apply - --yes --json', { stdin });
  expect(code).toBe(2);
  const mends = /starts a comment.*in quotes, or put a space after the #/;
  expect(error.details).toEqual(CUT.map(() => expect.stringMatching(mends)));
  expect(error.details[8]).toContain('colors: The # on line 16 ');
  expect(stderr).not.toMatch(/hunter|2secret/);
  expect(await server.dump()).toEqual({});
});

test('a # that can only be a comment stays one', async ({ server, ngkv }) => {
  const stdin = manifest(
    'empty: #nothing yet',
    'global: #the fleet',
    '  database_limit_task: 7d #a week',
    '  block: #two members',
    '    a: 5 #five',
    '    b: true #on',
    '  list: #one item',
    '  - text # a comment',
    '  blank: # unset',
    '  #between: lines',
    '  nothing: null #unset',
    '  quoted: "Rack #4" #kept',
    '  joined: C#4',
    '  variable: !env LANG #from outside',
    '  page: | #html',
    '    a #b',
    `${OSLO}:`,
    '  metadata_region: NO #Norway',
  );
  expect(await ngkv('apply - --yes', { stdin })).toMatchObject({ code: 0 });
  expect(await server.dump()).toEqual({
    empty: {},
    global: {
      database_limit_task: 7 * DAY,
      block: { a: 5, b: true },
      list: ['text'],
      blank: null,
      nothing: null,
      quoted: 'Rack #4',
      joined: 'C#4',
      variable: 'C.UTF-8',
      page: 'a #b\n',
    },
    [OSLO]: { metadata_region: 'NO' },
  });
});
