import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ICAL from 'ical.js';
import { expect, SOME_TOKEN, sandboxTest, test, uuidNumber } from '../support';
import { NGKV_IN_SHELL, ROOT, start } from '../support/cli';
import { fleetOf, inDays } from './support';

async function exported(ngkv, flags = '', options = {}) {
  const { code, stderr } = await ngkv(`agent export -o due.ics${flags}`, options);
  expect(code, stderr).toBe(0);
  const text = readFileSync(join(ngkv.home, 'due.ics'), 'utf8');
  const parts = new ICAL.Component(ICAL.parse(text)).getAllSubcomponents('vevent');
  return { text, stderr, events: parts.map((part) => new ICAL.Event(part)) };
}

test.for(['Asia/Shanghai', 'America/Los_Angeles'])(
  'the calendar has each expiry as a whole day with an alarm, in %s',
  async (TZ, { ngkv, server }) => {
    await server.seed(
      fleetOf([
        ['a', 69, '$', 365, '2031-12-31'],
        ['b', undefined, undefined, undefined, Date.UTC(2031, 2, 15, 23)],
        ['never', 1, '$', 30, ''],
        ['broken', 1, '$', 30, 'NaN-NaN-NaN'],
      ]),
    );
    const { events, stderr } = await exported(ngkv, '', { env: { TZ } });
    expect(events.map((each) => [each.summary, `${each.startDate}`, `${each.endDate}`])).toEqual([
      ['a expires ($69/365d)', '2031-12-31', '2032-01-01'],
      ['b expires', '2031-03-15', '2031-03-16'],
    ]);
    for (const { component } of events) {
      const trigger = component.getFirstSubcomponent('valarm').getFirstPropertyValue('trigger');
      expect(`${trigger}`).toBe('-P2DT15H');
    }
    expect(stderr).toMatch(/Wrote 2 events.*not a date.*: broken/s);
  },
);

test("an event's ID outlasts a renewal, a new name and another selection", async ({
  ngkv,
  server,
}) => {
  await server.seed(
    fleetOf([
      ['a', 1, '$', 30, '2031-01-15'],
      ['b', 1, '$', 30, '2031-01-15'],
    ]),
  );
  const [a, b] = (await exported(ngkv)).events;
  await ngkv('agent renew b');
  await ngkv('agent set b --name c');
  const [c] = (await exported(ngkv, ' c')).events;
  expect(a.uid).not.toBe(b.uid);
  expect([c.uid, `${c.startDate}`]).toEqual([b.uid, '2031-02-15']);
});

test("an event's sequence rises whenever its date moves, either way", async ({ ngkv, server }) => {
  // ngkv 0.2.0 counted minutes, and calendars still hold those numbers.
  let last = Date.now() / 60_000;
  for (const day of ['2031-01-15', '2032-01-15', '2031-06-15', '2031-06-14']) {
    await server.seed(fleetOf([['a', 1, '$', 30, day]]));
    const [{ sequence, startDate }] = (await exported(ngkv)).events;
    expect(`${startDate}`).toBe(day);
    expect(sequence).toBeGreaterThan(last);
    last = sequence;
  }
  expect(last).toBeLessThan(2 ** 31);
});

test('no private key or secret reaches a calendar, and a name stays text', async ({
  ngkv,
  server,
}) => {
  const name = `a;b,c\\ ${'香港🇭🇰'.repeat(20)}`;
  const hidden = { private_remark: 'hunter2', private_provider: 'Vultr', private_x: 'hunter3' };
  await server.seed(
    fleetOf([
      [name, undefined, undefined, 30, '2031-01-15', { ...hidden, metadata_order: 1 }],
      ['x\r\nEND:VEVENT', undefined, undefined, 30, '2031-01-15', { metadata_order: 2 }],
      [SOME_TOKEN, 1, SOME_TOKEN, 30, '2031-01-15', { metadata_order: 3 }],
    ]),
  );
  const { text, events } = await exported(ngkv, ' --secrets');
  expect(events.map(({ summary }) => summary)).toEqual([
    `${name} expires`,
    'x\\r\\nEND:VEVENT expires',
    `${uuidNumber(3)} expires`,
  ]);
  expect(text.replaceAll('\r\n ', '')).not.toMatch(/hunter|Vultr|ZyXw/);
  expect(Math.max(...text.split('\r\n').map((line) => Buffer.byteLength(line)))).toBeLessThan(76);
});

sandboxTest("the manual's cron line is silent until something is due", async ({ ngkv, server }) => {
  const page = readFileSync(join(ROOT, 'docs/guides/bills.md'), 'utf8');
  const [, line] = /^0 9 \* \* \* (.*)$/m.exec(page);
  const sh = (commands) =>
    start('sh', ['-c', `ngkv() { ${NGKV_IN_SHELL} "$@"; }\n${commands}`], { env: ngkv.env }).done;
  await sh(/^\(umask.*$/m.exec(page)[0]);
  for (const n of [1, 2, 3]) server.sandbox.monitoring.report(uuidNumber(n), {});
  const run = () => sh(line);
  await server.seed(fleetOf([['far', 1, '$', 30, inDays(9)]]));
  expect(await run()).toEqual({ code: 0, stdout: '', stderr: '' });
  await server.seed(
    fleetOf([['far'], ['near', 1, '$', 30, inDays(7)], ['late', 1, '$', 30, inDays(-1)]]),
  );
  const { code, stdout } = await run();
  expect([code, stdout.match(/^\w+/gm)]).toEqual([8, ['late', 'near']]);
});
