import { formatLocalTime, formatTime } from '../../core/conventions/dates';
import type { Secrets } from '../../core/conventions/secrets';
import { CliError } from '../../core/errors';
import { inEnglish, type Message, type Text } from '../../core/language';
import { ngkvCommand } from '../../core/values/shell';
import { Guarded, LazyArray, type ListColumn, type Part, table } from '../../core/view';
import { keyChanges } from '../../plan/model';
import { mayHaveChanged } from '../../plan/steps';
import { changesAsJson, describeChanges } from '../../plan/view';
import { isMainlyActions } from '../../state/history/choose';
import { entries, entryWithId, type Recorded } from '../../state/history/entries';
import { irreversiblePart } from '../../state/history/irreversible';
import { stepsInBrief, stepsInWords, summaryOf } from '../../state/history/summary';
import type { Handler } from '../define';
import { narrower } from './filter';
import type * as commands from './history';
import { msg } from './messages';
import { maskPrivate } from './private-values';

function stateOf(entry: Recorded): Message | undefined {
  const { changes, steps = [], undone, undoes, elsewhere, isRunning } = entry;
  if (isRunning) return msg.running;
  if (undone === 'whole') return msg.undone;
  if ([...changes, ...steps].some(({ status }) => status !== 'applied')) return msg.incomplete;
  if (isMainlyActions(entry)) return msg.irreversible;
  if (undoes) return msg.undoes({ id: undoes });
  return undone ? msg.partlyUndone : elsewhere ? msg.elsewhere : undefined;
}

function asJson(recorded: Recorded): object {
  const { version, pid, isRunning, irreversible, undone, changes, ...entry } = recorded;
  const stays = irreversiblePart(recorded);
  return {
    ...entry,
    lasting: stays && inEnglish(stays),
    changes: changesAsJson(changes),
    undone: undone === 'whole',
  };
}

/** What the list shows of an entry. It keeps no values, so a long list takes little memory. */
interface Listed extends Pick<Recorded, 'id' | 'time' | 'server' | 'context' | 'command'> {
  changes: string;
  state?: Message;
  change: Text;
}

const COLUMNS_IN_PIPE: ListColumn<Listed>[] = (
  ['id', 'time', 'server', 'command', 'changes', 'state', 'change'] as const
).map((title) => ({ title, cell: (each) => each[title] ?? '' }));

/** Of many changes the first says little, so the command stands for them. */
function inBrief(entry: Recorded, secrets: Secrets): Text {
  const { length } = entry.changes;
  if (isMainlyActions(entry)) return stepsInBrief(entry) ?? '';
  if (entry.elsewhere || entry.undoes || (length > 0 && length <= 4))
    return summaryOf(entry, secrets);
  return msg.manyChanges({
    command: entry.command.replace(/^ngkv | --[a-z-]+( …)?/g, ''),
    count: length,
  });
}

/**
 * The state leads the change, so that no terminal is too narrow to show that a write was undone.
 */
function columnsOnTerminal(listed: Listed[]): ListColumn<Listed>[] {
  const hasOneAddress = listed.every(({ server }) => server === listed[0]?.server);
  const address = (server: string): string =>
    hasOneAddress ? '' : server.replace(/^https?:\/\//, '');
  return [
    { title: msg.id, cell: ({ id }) => id },
    { title: msg.time, dispensable: 1, cell: ({ time }) => formatLocalTime(Date.parse(time)) },
    {
      title: msg.server,
      least: 15,
      dispensable: 2,
      cell: ({ context, server }) => context ?? address(server),
    },
    {
      title: msg.change,
      least: 30,
      cell: ({ state, change }) => ({
        text: state ? msg.withState({ state, change }) : change,
        colour: state?.code === msg.undone.code ? 'dim' : undefined,
      }),
    },
    {
      title: msg.command,
      least: 40,
      dispensable: 3,
      cell: ({ command }) => command.replace(/^ngkv /, ''),
    },
  ];
}

function* mapLazily<T, U>(items: Iterable<T>, convert: (item: T) => U): Generator<U> {
  for (const item of items) yield convert(item);
}

function listPart(chosen: Iterable<Recorded>, isTerminal: boolean): Part {
  return new Guarded(async (secrets) => {
    const listed = Array.from(chosen, (entry): Listed => {
      const { id, time, server, context, command } = entry;
      // A piece cut from a string keeps all of that string in memory, and a copy does not.
      const change = structuredClone((isTerminal ? inBrief : summaryOf)(entry, secrets));
      const changes = String(entry.changes.length);
      return { id, time, server, context, command, changes, state: stateOf(entry), change };
    });
    if (listed.length === 0) return [{ say: msg.empty }];
    return [table(isTerminal ? columnsOnTerminal(listed) : COLUMNS_IN_PIPE, listed)];
  });
}

function entryParts(entry: Recorded, format: (time: number) => string): Part[] {
  const { id, time, since, server, context, command, changes, names } = entry;
  const to = format(Date.parse(time));
  const when = since ? msg.between({ from: format(Date.parse(since)), to }) : to;
  const state = stateOf(entry);
  const heading = [
    id,
    '  ',
    when,
    '  ',
    context ? `${context} (${server})` : server,
    ...(state ? ['  ', state] : []),
  ];
  const made = changes
    .filter(mayHaveChanged)
    .flatMap((change) =>
      change.op === 'delete-namespace' ? [change, ...keyChanges(change)] : change,
    );
  const steps = stepsInWords(entry).map((words) => ['! ', words]);
  return [{ lines: [heading, command, '', ...steps] }, describeChanges(made, names)];
}

export const history: Handler<typeof commands.history> = async (session, input) => {
  const narrow = await narrower(session, input);
  if (input.id !== undefined) {
    const entry = narrow(entryWithId(input.id, session));
    if (!entry)
      throw new CliError(
        'not-found',
        msg.nothingMatches({ id: input.id }),
        msg.seeEntry({ command: ngkvCommand('history', [input.id]) }),
      );
    return {
      json: () => [asJson(entry)],
      parts: () => entryParts(entry, formatLocalTime),
      piped: () => entryParts(entry, formatTime),
      showsSecrets: input.secrets,
    };
  }

  function* chosen(): Generator<Recorded> {
    let count = 0;
    for (const whole of entries(session)) {
      const entry = narrow(whole);
      if (!entry) continue;
      yield input.secrets ? entry : { ...entry, changes: entry.changes.map(maskPrivate) };
      if (++count === input.limit) return;
    }
  }
  return {
    json: () => new LazyArray(mapLazily(chosen(), asJson)),
    parts: () => [listPart(chosen(), true)],
    piped: () => [listPart(chosen(), false)],
    showsSecrets: input.secrets,
  };
};
