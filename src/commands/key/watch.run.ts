import { setTimeout as sleep } from 'node:timers/promises';
import { formatTime } from '../../core/conventions/dates';
import { LONGEST_TIMER, SECOND } from '../../core/conventions/durations';
import { MARKER } from '../../core/conventions/namespaces';
import type { Secrets } from '../../core/conventions/secrets';
import { CliError } from '../../core/errors';
import type { Text } from '../../core/language';
import { sentences } from '../../core/messages';
import { unique } from '../../core/values/collections';
import { type Json, sameValue } from '../../core/values/json';
import { byText, showName } from '../../core/values/text';
import { Guarded, nothing, type Part, type View } from '../../core/view';
import { type Change, pathOf } from '../../plan/model';
import { masked, memberInBrief, sideInWords } from '../../plan/view';
import type { Handler } from '../define';
import { readUnder } from './list.run';
import { msg } from './messages';
import { assertPrefix } from './shared';
import type * as commands from './watch';

function changeView(seen: Change, now: number): View {
  const { op, key = '' } = seen;
  const time = formatTime(now);
  function sides(secrets: Secrets): Text[] {
    const change = masked(seen, secrets);
    return [change.before, change.after].map((value) =>
      value === undefined ? '-' : sideInWords(change, value, 100),
    );
  }
  return {
    json: () =>
      new Guarded((secrets) => ({
        time: new Date(now).toISOString(),
        ...masked(seen, secrets),
        status: undefined,
      })),
    parts: () => [
      new Guarded(
        async (secrets): Promise<Part[]> => [
          {
            lines: [
              [
                { text: time, colour: 'dim' },
                ' ',
                msg.op({ op: op === 'set' ? op : 'delete' }),
                ' ',
                { text: showName(key), colour: 'bold' },
                ': ',
                memberInBrief(masked(seen, secrets)) ?? msg.sides({ sides: sides(secrets) }),
              ],
            ],
          },
        ],
      ),
    ],
    piped: () => [
      new Guarded(async (secrets) => [{ columns: [], rows: [[time, op, key, ...sides(secrets)]] }]),
    ],
    isStreamed: true,
  };
}

export const watch: Handler<typeof commands.watch> = async (session, input) => {
  const { ns: namespace, prefix = '', interval = 2 * SECOND } = input;
  assertPrefix(prefix);
  let last = await readUnder(session, namespace, prefix);
  let isAway = false;
  session.say(msg.watching({ path: pathOf({ namespace, key: `${prefix}*` }), interval }));

  const poll = (): Promise<Map<string, Json> | undefined> =>
    readUnder(session, namespace, prefix, true).catch((error) => {
      if (!(error instanceof CliError) || (error.code !== 'not-found' && error.code !== 'server'))
        throw error;
      if (error.code === 'not-found') return new Map();
      if (!isAway) session.note(sentences(error.text, msg.stillWatching));
      return undefined;
    });

  while (
    await sleep(Math.min(interval, LONGEST_TIMER), true, { signal: session.outputClosed }).catch(
      () => false,
    )
  ) {
    const now = await poll();
    isAway = now === undefined;
    if (!now) continue;
    for (const key of unique([...last.keys(), ...now.keys()]).sort(byText)) {
      const [before, after] = [last.get(key), now.get(key)];
      if (key === MARKER || sameValue(before, after)) continue;
      const change: Change = {
        op: after === undefined ? 'delete' : 'set',
        namespace,
        key,
        before,
        after,
        status: 'applied',
      };
      await session.show(changeView(change, session.surroundings.now()));
    }
    last = now;
  }
  return nothing();
};
