import { formatTime } from '../../core/conventions/dates';
import { inEnglish, type Message } from '../../core/language';
import { byText } from '../../core/values/text';
import { type Line, type ListColumn, table } from '../../core/view';
import { ownerOf } from '../../features/tokens/agent-tokens';
import { namesIn } from '../../features/tokens/dependants';
import { readRegister } from '../../features/tokens/register';
import { permissionsInWords } from '../../features/tokens/words';
import { printableTime } from '../../server/token-dates';
import type { Handler } from '../define';
import { msg } from './messages';
import type * as commands from './token';

interface Listed {
  key: string;
  username: string | null;
  super: boolean;
  timestamp_from: number | bigint | null;
  timestamp_to: number | bigint | null;
  rights: Message[];
}

const timeOf = (time: number | bigint): string => formatTime(printableTime(time));

/** Only a pipe gets these, so they are in English. */
const COLUMNS: ListColumn<Listed>[] = [
  { title: 'key', cell: ({ key }) => key },
  { title: 'name', cell: ({ username }) => username ?? '' },
  { title: 'expires', cell: ({ timestamp_to: to }) => (to === null ? '' : timeOf(to)) },
  { title: 'may do', cell: ({ rights }) => rights.map(inEnglish).join('. ') },
];

/** Permissions are too long for a table's cell, so a terminal gets them under each token. */
function linesOf(token: Listed, now: number): Line[] {
  const { key, username, timestamp_from: from, timestamp_to: to, rights } = token;
  const heading: Line = [{ text: key, colour: 'bold' }, username === null ? '' : `  ${username}`];
  if (from !== null && from > now)
    heading.push('  ', { text: msg.validFrom({ time: timeOf(from) }), colour: 'yellow' });
  if (to !== null && to < now)
    heading.push('  ', { text: msg.expired({ time: timeOf(to) }), colour: 'red' });
  else if (to !== null) heading.push('  ', msg.validUntil({ time: timeOf(to) }));
  return [heading, ...rights.map((prose) => ({ prose, indent: '  ' }))];
}

export const list: Handler<typeof commands.list> = async (session, input) => {
  const snapshot = await session.snapshot();
  const { tokens, superKey } = await readRegister(snapshot.client);
  const names = await namesIn(
    snapshot,
    tokens.flatMap(({ token_limit }) => token_limit),
  );
  const listed = tokens
    .map(({ token_key: key, username, timestamp_from, timestamp_to, token_limit: limits }) => ({
      key,
      username,
      super: key === superKey,
      timestamp_from,
      timestamp_to,
      rights: permissionsInWords(limits, key === superKey, names),
      limits,
    }))
    .sort((a, b) => byText(a.username ?? a.key, b.username ?? b.key));
  const own = tokens.filter((token) => ownerOf(token, superKey));
  const folded = new Set(input.all ? [] : own.map(({ token_key }) => token_key));
  const shown = listed.filter(({ key }) => !folded.has(key));
  return {
    json: () => listed.map((token) => ({ ...token, rights: token.rights.map(inEnglish) })),
    parts: () => [
      { lines: shown.flatMap((token) => linesOf(token, snapshot.client.now())) },
      ...(folded.size > 0 ? [{ say: msg.folded({ count: folded.size }) }] : []),
    ],
    piped: () => [table(COLUMNS, listed)],
  };
};
